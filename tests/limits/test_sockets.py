"""What a careless socket can make a server hold. The caps on how many are in `test_addresses`."""

import asyncio
import re
from contextlib import ExitStack, suppress
from uuid import uuid4

import pytest
from websockets.frames import Opcode

from api.live import subscriptions
from api.live.loader import Loader
from api.live.room import RECENT_STEPS
from api.routes import socket as route
from api.server.socket_protocol import MAX_FRAGMENTS
from tests.support.api import Api, ok
from tests.support.play import at_once, caught_up, metric, say
from tests.support.players import Player
from tests.support.server import ServerThread, eventually
from tests.support.socket import dial_socket, raw_frame, raw_message, socket_of
from tests.support.wire import HEAVY_CHAT

MOST_UNSENT = 128 * 1024


@pytest.fixture
def served(tmp_path):
    with ServerThread(f"sqlite:///{tmp_path / 'games.db'}") as server, Api(server.url) as api:
        yield server, api


def sockets(server):
    return [x for x in list(server._server.server_state.connections) if hasattr(x, "writable")]


def unsent(server):
    """The bytes that the server holds for each socket that will take no more."""
    return [x.transport.get_write_buffer_size() for x in sockets(server) if not x.writable.is_set()]


def read_through(connection, last):
    received = b""
    while last not in received:
        chunk = connection.recv(65536)
        assert chunk
        received += chunk
    return received


def test_sockets_that_send_no_first_message_are_told_nothing_of_the_game_and_are_closed(
    served, monkeypatch
):
    server, api = served
    monkeypatch.setattr(route, "FIRST_MESSAGE_SECONDS", 0.05)
    game = api.start()
    with ExitStack() as held:
        for silent in [held.enter_context(socket_of(game, greet=False)) for _ in range(10)]:
            [problem] = silent.rest()
            assert problem["data"]["errors"][0]["path"] == "token"
        eventually(lambda: not sockets(server))
    assert metric(api, "shortorder_streams") == 0


@pytest.mark.parametrize("query", ["after=0", "after=0&patches=true"])
def test_a_socket_that_stops_reading_holds_up_nobody_and_misses_nothing(served, query):
    server, api = served
    game = api.start()
    with (
        dial_socket(server, game, query=query, narrow=True) as stalled,
        socket_of(game.seats[0], patches=True) as lively,
    ):
        eventually(lambda: lively.act(HEAVY_CHAT) and unsent(server))
        for _ in range(100):  # More than twice what it may hold.
            assert lively.act(HEAVY_CHAT)["event"] == "answer"
        assert max(unsent(server)) < MOST_UNSENT

        ok(game.host.request("DELETE"), 204)
        received = read_through(stalled, b'"status":"finished"')
    versions = re.findall(rb'"event":"step","data":{"version":(\d+)', received)
    assert list(map(int, versions)) == list(range(1, game.look()["version"] + 1))


def test_a_socket_that_acts_and_reads_no_answers_is_held_back(served):
    server, api = served
    game = api.start()
    messages = [raw_message({"key": str(uuid4()), "action": say("x" * 500)}) for _ in range(400)]
    with dial_socket(server, game.seats[0], narrow=True) as connection:
        connection.settimeout(1)
        with suppress(TimeoutError):
            connection.sendall(b"".join(messages))
        eventually(lambda: unsent(server))
        before = game.look()["version"]
        answers = [game.seats[1].act(say()) for _ in range(10)]
        assert answers[-1]["version"] <= before + len(answers) + 1
        assert max(unsent(server)) < MOST_UNSENT
    eventually(lambda: metric(api, "shortorder_streams") == 0)


def test_sockets_and_streams_that_start_from_the_past_take_turns_at_the_log(served, monkeypatch):
    game, reading, most = served[1].start(), 0, 0
    for _ in range(RECENT_STEPS):
        version = game.seats[0].act(say())["version"]

    async def watched(*arguments, steps=Loader.steps):
        nonlocal reading, most
        most = max(most, reading := reading + 1)
        await asyncio.sleep(0.05)
        reading -= 1
        return await steps(*arguments)

    def catch_up(by_socket):
        if by_socket:
            with socket_of(game, after=0) as socket:
                return len(socket.through("snapshot")) - 1
        with game.stream(after=0) as frames:
            return len(caught_up(frames))

    monkeypatch.setattr(Loader, "steps", watched)
    assert (at_once(catch_up, [True, False] * 3), most) == ([version] * 6, 1)


ENDLESS = {
    "pings whose pongs are not read": (b"", raw_frame(Opcode.PING, b"x" * 125) * 1000),
    "empty fragments": (
        raw_frame(Opcode.TEXT, fin=False),
        raw_frame(Opcode.CONT, fin=False) * MAX_FRAGMENTS,
    ),
}


@pytest.mark.parametrize("kind", ENDLESS)
def test_frames_that_would_pile_up_without_end_close_the_socket(served, kind):
    server, api = served
    first, repeated = ENDLESS[kind]
    game = api.start()
    with dial_socket(server, game, narrow=True) as connection:
        eventually(lambda: metric(api, "shortorder_streams") == 1)
        with suppress(ConnectionError):
            connection.sendall(first + repeated * 10)
        eventually(lambda: not sockets(server), seconds=30)  # Before the keep-alive would close it.
    eventually(lambda: metric(api, "shortorder_streams") == 0)


def test_a_revoked_token_cannot_act_on_a_socket_that_is_still_open(tmp_path, monkeypatch):
    monkeypatch.setattr(subscriptions, "POLL_SECONDS", 3600)
    with ServerThread(f"sqlite:///{tmp_path / 'games.db'}") as server, Api(server.url) as api:
        player = Player.new(api)
        game = player.create(player.seat, None)
        with socket_of(player.at(game)) as socket:
            version = socket.act(say())["data"]["version"]
            ok(player.request("POST", "/v1/players/me/tokens", json={"revoke_others": True}), 201)
            assert socket.act(say())["data"]["code"] == "invalid_token"
        assert game.look()["version"] == version
