"""Deliveries to a real receiver. `tests/faults/test_kills.py` adds kills."""

import asyncio
from random import Random
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from api.live import webhook
from shortorder.cli import main
from tests.support.api import Api, ok
from tests.support.players import ADMIN_KEY, OPERATOR, Player, seated
from tests.support.receiver import SECRET, Receiver
from tests.support.server import ServerThread, eventually


@pytest.fixture
def receiver(monkeypatch):
    monkeypatch.setattr(webhook, "RENEW_SECONDS", 0.05)
    monkeypatch.setattr(webhook, "FIRST_RETRY_SECONDS", 0.01)
    monkeypatch.setattr(webhook, "MAX_RETRY_SECONDS", 0.04)
    with Receiver() as running:
        yield running


def sender(database, receiver):
    return ServerThread(
        database, admin_key=ADMIN_KEY, webhook_url=receiver.url, webhook_secret=f" {SECRET}\r\n"
    )


@pytest.fixture
def sending(database, receiver):
    with sender(database, receiver) as server, Api(server.url, headers=OPERATOR) as server.api:
        yield server


def play(api, moves=4):
    """Play a new game, and return every notification so far."""
    seated(api, Player.new(api), Player.new(api)).play(Random(1), moves)
    return ok(api.get("/v1/notifications", params={"limit": 1000}))["notifications"]


def wait_for_backlog(api, count):
    eventually(lambda: f"\nshortorder_webhook_backlog {count}.0\n" in api.get("/metrics").text, 20)


def test_a_slow_receiver_delays_no_move_and_then_gets_each_once_in_order(sending, receiver):
    receiver.answering.clear()
    sent = play(sending.api)
    wait_for_backlog(sending.api, len(sent))
    assert eventually(lambda: receiver.attempts) == sent[:1]
    receiver.answering.set()
    wait_for_backlog(sending.api, 0)
    assert receiver.attempts == sent


@pytest.mark.parametrize("status", [500, 302, None])
def test_a_failure_is_retried_with_back_off_before_any_later_one(
    sending, receiver, status, monkeypatch
):
    pauses = []

    async def sleep(seconds):
        pauses.append(seconds)
        await asyncio.sleep(seconds)

    monkeypatch.setattr(webhook, "asyncio", SimpleNamespace(**vars(asyncio) | {"sleep": sleep}))
    receiver.status = status
    sent = play(sending.api)
    eventually(lambda: len(pauses) >= 4)
    assert pauses[:4] == [0.01, 0.02, 0.04, 0.04]
    assert {each["id"] for each in list(receiver.attempts)} == {sent[0]["id"]}
    receiver.status = 204
    eventually(lambda: receiver.accepted == sent)


def test_an_answer_that_never_comes_is_a_failure(sending, receiver, monkeypatch):
    monkeypatch.setattr(webhook, "ANSWER_SECONDS", 0.1)
    receiver.answering.clear()
    sent = play(sending.api)
    eventually(lambda: receiver.attempts[:2] == sent[:1] * 2)


def test_a_restart_carries_on_from_the_cursor(sending, receiver):
    first = play(sending.api)
    eventually(lambda: receiver.accepted == first)
    receiver.status = 503
    sent = play(sending.api)
    eventually(lambda: sent[len(first)] in receiver.attempts)
    sending.restart()
    receiver.status = 204
    eventually(lambda: sent[-1] in receiver.accepted)
    assert receiver.accepted == sent


def test_one_server_delivers_at_a_time_and_another_takes_over(postgres, receiver):
    database = postgres.new_database()
    with Receiver() as second, sender(database, receiver) as one:
        with Api(one.url, headers=OPERATOR) as api:
            first = play(api)
        eventually(lambda: receiver.accepted == first)
        with sender(database, second) as other, Api(other.url, headers=OPERATOR) as api:
            before = play(api)
            eventually(lambda: receiver.accepted == before)
            wait_for_backlog(api, 0)
            assert second.attempts == []
            one.stop()
            after = play(api)[len(before) :]
            eventually(lambda: second.accepted == after)


def test_erased_notifications_are_not_delivered_and_leave_the_backlog(
    sending, receiver, monkeypatch
):
    monkeypatch.setattr(webhook, "PAGE_SECONDS", 0)
    receiver.answering.clear()
    sent = play(sending.api)
    wait_for_backlog(sending.api, len(sent))
    eventually(lambda: receiver.attempts)
    ok(sending.api.delete(f"/v1/games/{sent[0]['game_id']}/record"), 204)
    receiver.answering.set()
    wait_for_backlog(sending.api, 0)
    assert receiver.attempts == sent[:1]


@pytest.mark.parametrize(
    ("url", "secret", "named"),
    [
        ("127.0.0.1/hook", SECRET, "http://"),
        ("ftp://127.0.0.1/hook", SECRET, "http://"),
        ("http://", SECRET, "http://"),
        ("http://127.0.0.1:99999/", SECRET, "http://"),
        ("http://127.0.0.1/hook", None, "SHORTORDER_WEBHOOK_SECRET"),
        ("http://127.0.0.1/hook", "whsec_", "SHORTORDER_WEBHOOK_SECRET"),
        ("http://127.0.0.1/hook", "not base64!", "SHORTORDER_WEBHOOK_SECRET"),
    ],
)
def test_a_bad_url_or_secret_stops_the_start_with_one_line(url, secret, named, monkeypatch):
    monkeypatch.setattr("api.server.run.bind", lambda *_: pytest.fail("it started"))
    ran = CliRunner().invoke(
        main, ["serve", "--webhook-url", url], env={"SHORTORDER_WEBHOOK_SECRET": secret}
    )
    [line] = ran.output.splitlines()
    assert ran.exit_code != 0
    assert named in line
