"""The client over real sockets that fail."""

import json
import time
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from shortorder import Client, Refused, Unreachable
from tests.shortorder import proxy as faults
from tests.shortorder.games import any_action
from tests.support.forked import ForkedServer
from tests.support.server import eventually, free_port

PASSING_FAULTS = {
    "a lost request": faults.lose_request,
    "a lost answer": faults.lose_answer,
    "half an answer": faults.cut_answer,
    "429": faults.refuse(429, "rate_limited"),
    "503": faults.refuse(503, "unavailable"),
    "a gateway's 502": faults.html(502),
}


@pytest.fixture
def flaky(proxy):
    with Client(proxy.url) as client:
        yield client


def sit(client, game):
    return client.join(game["id"], invite_code=game["invite_code"])


def short_game(client):
    return client.create("souvlaki-wars", 2, bots=["standard"], options={"max_rounds": 1}, seed=1)


def log_of(seat):
    return [step["events"] for step in seat.steps()["steps"]]


@pytest.fixture
def calm_log(client):
    seat = sit(client, short_game(client))
    seat.play(any_action, rng=Random(1))
    return log_of(seat)


@pytest.mark.parametrize("fault", PASSING_FAULTS.values(), ids=PASSING_FAULTS)
def test_a_game_through_faults_is_the_game_without_them(proxy, flaky, calm_log, fault):
    proxy.faults["POST"] += [fault, faults.forward] * 4
    proxy.faults["GET"] += [fault, fault]
    seat = sit(flaky, short_game(flaky))
    seat.play(any_action, rng=Random(1))

    assert log_of(seat) == calm_log
    posts = [each for each in proxy.sent if each.method == "POST"]
    assert posts[0:8:2] == posts[1:8:2]
    assert len({each.key for each in posts}) == len(posts) - 4


def test_play_goes_on_when_the_server_is_killed_and_started_again(tmp_path, calm_log):
    with (
        ForkedServer(f"sqlite:///{tmp_path / 'games.db'}") as server,
        Client(server.url) as client,
        ThreadPoolExecutor() as background,
    ):
        seat, restarts = sit(client, short_game(client)), []
        watched = background.submit(list, seat.stream(after=0))

        def choose(view, legal_actions, rng):
            if view["round"] == 1 and not restarts:
                server.kill()
                restarts.append(background.submit(server.start))
            return rng.choice(legal_actions)

        seat.play(choose, rng=Random(1))
        assert restarts
        assert log_of(seat) == calm_log
        assert [data["events"] for event, data in watched.result() if event == "step"] == calm_log


@pytest.mark.parametrize("refusal", [(429, "rate_limited"), (503, "overloaded")])
def test_retry_after_is_honoured(proxy, flaky, monkeypatch, refusal):
    pauses = []
    proxy.faults["GET"].append(faults.refuse(*refusal, retry_after="7"))
    monkeypatch.setattr(time, "sleep", pauses.append)
    flaky.rulesets()
    assert max(pauses) >= 7


def test_when_patience_runs_out_the_last_failure_is_raised(proxy):
    proxy.faults["GET"] += [faults.refuse(503, "unavailable"), faults.lose_request]
    with Client(proxy.url, retry_seconds=0) as client:
        with pytest.raises(Refused, match="unavailable"):
            client.rulesets()
        with pytest.raises(Unreachable, match=proxy.url):
            client.rulesets()


def test_a_probe_asks_once(proxy, flaky):
    proxy.faults["GET"] += [faults.refuse(503, "unavailable"), faults.lose_request]
    assert [flaky.is_ready(), flaky.is_alive(), flaky.is_ready()] == [False, False, True]


def test_an_address_that_never_answered_is_soon_given_up(monkeypatch):
    monkeypatch.setattr("shortorder.client._http._FIRST_CONTACT_SECONDS", 0.1)
    with Client(f"http://127.0.0.1:{free_port()}") as client, pytest.raises(Unreachable):
        client.rulesets()


@pytest.mark.parametrize("status", [200, 301, 404])
def test_an_answer_that_is_not_short_orders_is_named_as_such(proxy, flaky, status):
    proxy.faults["GET"].append(faults.html(status))
    with pytest.raises(Refused, match="unexpected_answer"):
        flaky.rulesets()


def test_a_delete_whose_answer_was_lost_counts_as_done_but_a_second_is_refused(proxy, flaky):
    game = flaky.create("souvlaki-wars", 2)
    host = flaky.game(game["id"], game["host_token"])
    for delete in (sit(flaky, game).leave, host.abort):
        proxy.faults["DELETE"].append(faults.lose_answer)
        delete()
        with pytest.raises(Refused):
            delete()
    assert (host.snapshot()["seats"], host.snapshot()["result"]["reason"]) == ([], "aborted")


def test_a_stream_that_is_cut_resumes_without_gap_or_repeat(proxy, flaky):
    seat = sit(flaky, short_game(flaky))
    seat.act({"type": "say", "text": "one\u2028two\x85three\nfour"})
    seat.play(any_action, rng=Random(1))
    steps = seat.steps()["steps"]
    proxy.faults["GET"] += [faults.cut_answer, faults.html(503), faults.cut_answer]
    *frames, last = seat.stream(after=0)
    assert [frame.data for frame in frames] == steps
    assert last.data["status"] == "finished"


def running_day(client, through):
    """Two seats in Panic Diner under the real clock. The first goes through the proxy."""
    game = client.create("panic-diner", 2, seed=1, clock={"speed": 0.25, "pace_ms": 500})
    seats = sit(through, game), sit(client, game)
    for seat in seats:
        while {"type": "ready"} not in (legal := seat.snapshot()["legal_actions"]):
            seat.act(legal[0])
        seat.act({"type": "ready"})
    return client.game(game["id"], game["host_token"]), *seats


def test_a_seat_that_loses_a_race_chooses_again(client, proxy, flaky):
    host, ada, rival = running_day(client, flaky)
    proxy.faults["POST"].append(faults.overtaken_by(rival.act))
    grabs = []

    def grab(view, legal_actions, rng):
        if view["players"][0]["holding"]:
            host.abort()
            return legal_actions[0]
        grabs.append(next(each for each in legal_actions if each["type"] == "grab"))
        return grabs[-1]

    assert ada.play(grab)["reason"] == "aborted"
    last_view = host.snapshot()["view"]
    held = [waiter["holding"]["id"] for waiter in last_view["players"]]
    assert held == [grabs[1]["token"], grabs[0]["token"]]


def test_waiting_under_the_real_clock_sends_nothing_until_something_happens(client, proxy, flaky):
    host, ada, _ = running_day(client, flaky)
    proxy.sent.clear()
    with ThreadPoolExecutor() as background:
        playing = background.submit(ada.play, lambda view, legal_actions, rng: {"type": "wait"})
        eventually(lambda: any("after=" in each.path for each in proxy.sent))
        host.abort()
        assert playing.result()["reason"] == "aborted"
    assert [each.method for each in proxy.sent] == ["GET", "GET"]


def test_a_paced_seat_rests_for_the_games_pace_after_an_action(client, flaky, monkeypatch):
    host, ada, _ = running_day(client, flaky)
    pauses = []
    monkeypatch.setattr(time, "sleep", lambda seconds: (pauses.append(seconds), host.abort()))
    ada.play(any_action, rng=Random(1), paced=True)
    assert pauses == [500 / 0.25 / 1000]


def test_a_late_action_does_not_land_on_a_later_turn(client, proxy, flaky):
    seat = sit(flaky, short_game(client))
    same_seat = client.seat(seat.game_id, seat.token)
    proxy.faults["POST"].append(faults.overtaken_by(same_seat.act))
    assert seat.play(any_action, rng=Random(1))["reason"] == "round_limit"
    bodies = [json.loads(each.body) for each in proxy.sent if each.path.endswith("/actions")]
    assert all("expected_version" in body for body in bodies)
