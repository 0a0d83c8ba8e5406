"""SIGTERM ends a server within five seconds, whatever it is in the middle of."""

import sqlite3
from contextlib import ExitStack, closing

import pytest

from tests.faults.checker import verify
from tests.faults.load import Load
from tests.faults.relay import Relay
from tests.support.api import Api, ok
from tests.support.forked import ForkedServer
from tests.support.play import metric
from tests.support.server import eventually
from tests.support.wire import HEAVY_CHAT, answer_on, dial, head

BOUND_SECONDS = 5


def terminate(server):
    server.process.terminate()
    server.process.wait(BOUND_SECONDS)


def test_streams_end_cleanly_and_long_polls_are_answered(database):
    with ForkedServer(database) as server, Api(server.url) as api, ExitStack() as held:
        game = api.start()
        path = f"/v1/games/{game.id}"
        streams, polls = (
            [held.enter_context(dial(server, head("GET", target))) for _ in range(50)]
            for target in (f"{path}/stream", f"{path}?after=3&wait=55")
        )
        eventually(lambda: metric(api, "shortorder_streams") == 100)
        terminate(server)
        assert all(b"event: snapshot" in answer_on(each).content for each in streams)
        assert {ok(answer_on(each))["version"] for each in polls} == {3}
        assert '"level": "error"' not in server.log


def test_stopping_under_load_loses_nothing(database):
    with ForkedServer(database) as server:
        with Load([server], seed=4) as load:
            load.wait_for_every_game()
            terminate(server)
            server.start()
            load.wait_for_every_game()
        verify(database, load)
        assert '"level": "error"' not in server.log


def test_clients_that_neither_read_nor_finish_their_requests_do_not_hold_it_up(tmp_path):
    with ForkedServer(f"sqlite:///{tmp_path / 'games.db'}") as server, Api(server.url) as api:
        game = api.start()
        with (
            dial(server, head("GET", f"/v1/games/{game.id}/stream"), narrow=True),
            dial(server, head("POST", "/v1/games", "Content-Length: 100") + b"{"),
        ):
            for _ in range(60):
                game.seats[0].act(HEAVY_CHAT)
            terminate(server)
        assert '"level": "error"' not in server.log


@pytest.fixture(params=["a locked SQLite", "a silent Postgres"])
def failing(request, tmp_path):
    """A database's URL, and a way to make it hang."""
    if request.param == "a locked SQLite":
        file = tmp_path / "games.db"
        with closing(sqlite3.connect(file, timeout=60, isolation_level=None)) as other:
            yield f"sqlite:///{file}", lambda: other.execute("BEGIN IMMEDIATE")
    else:
        postgres = request.getfixturevalue("postgres")
        with Relay(postgres) as relay:
            yield relay.url(postgres.new_database()), relay.go_silent


def test_a_database_that_hangs_does_not_hold_it_up(failing):
    database, hang = failing
    with ForkedServer(database) as server, Api(server.url) as api:
        seat, body = api.start().seats[0], b'{"action": {"type": "resign"}}'
        headers = (f"Authorization: Bearer {seat.token}", f"Content-Length: {len(body)}")
        hang()
        with (
            dial(server, head("GET", "/readyz")),
            dial(server, head("POST", f"/v1/games/{seat.id}/actions", *headers) + body),
        ):
            ok(api.get("/healthz"))
            terminate(server)
