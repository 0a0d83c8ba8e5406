"""With several workers, a game's connections all end up on one of them."""

import asyncio
import json
import socket
from contextlib import ExitStack

import psutil
import pytest
from websockets.sync.client import connect

from api.server.accept import Acceptor
from api.server.routing import Inbox
from tests.support.api import Api, ok
from tests.support.play import metric, say
from tests.support.server import PATIENCE_SECONDS, ServerProcess, eventually
from tests.support.wire import answer_on, dial, head
from tests.support.workers import wait_for_workers, worker_of

pytestmark = pytest.mark.xdist_group("workers")


@pytest.fixture(scope="module")
def server(postgres):
    with ServerProcess(postgres.new_database(), "--workers", "2") as running:
        wait_for_workers(running, 2)
        yield running


@pytest.fixture
def games(api):
    """A game of each worker's, by the worker's id."""
    found = {}
    while len(found) < 2:
        game = api.start()
        found[worker_of(game.get())] = game
    return found


def test_a_kept_connection_follows_each_request_to_its_games_worker(server, games):
    with dial(server) as connection:
        for version in range(4, 8):
            for worker, game in games.items():
                body = json.dumps({"action": say()}).encode()
                headers = (
                    f"Authorization: Bearer {game.seats[0].token}",
                    f"Content-Length: {len(body)}",
                )
                connection.sendall(head("POST", f"/v1/games/{game.id}/actions", *headers))
                connection.sendall(body)
                answer = answer_on(connection)
                assert (worker_of(answer), ok(answer)["version"]) == (worker, version)


def test_streams_and_sockets_are_held_by_their_games_worker(server, api, games):
    def streams_beside(game):
        # The connection stays with the worker of the last game that it named.
        game.look()
        return metric(api, "shortorder_streams")

    for game, other in (games.values(), reversed(games.values())):
        eventually(lambda: streams_beside(game) == streams_beside(other) == 0)  # noqa: B023
        with ExitStack() as held:
            for _ in range(4):
                stream = held.enter_context(
                    dial(server, head("GET", f"/v1/games/{game.id}/stream"))
                )
                assert stream.recv(12) == b"HTTP/1.1 200"
                url = f"ws://127.0.0.1:{server.port}/v1/games/{game.id}/socket"
                opened = held.enter_context(connect(url))
                opened.send('{"token": null}')
                assert json.loads(opened.recv(PATIENCE_SECONDS))["event"] == "snapshot"
            assert (streams_beside(game), streams_beside(other)) == (8, 0)


def test_silent_slow_and_pipelined_requests_are_all_answered(server, games):
    requests = [head("GET", f"/v1/games/{game.id}") for game in games.values()]
    with dial(server), dial(server) as slow:
        slow.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        for request, game in zip(requests, games.values(), strict=True):
            for byte in request:
                slow.send(bytes([byte]))
            assert ok(answer_on(slow))["id"] == game.id
    last = head("GET", "/healthz", "Connection: close")
    with dial(server, b"".join(requests * 2) + last) as pipelined, pipelined.makefile("rb") as file:
        assert file.read().count(b"HTTP/1.1 200") == 5


def test_a_body_that_looks_like_a_request_stays_with_its_head(server, games):
    for game in games.values():
        body = head("GET", f"/v1/games/{game.id}")
        headers = ("Expect: 100-continue", f"Content-Length: {len(body)}")
        with dial(server, head("POST", "/v1/games", *headers)) as connection:
            assert connection.recv(100).startswith(b"HTTP/1.1 100")
            connection.sendall(body)
            assert answer_on(connection).status_code == 422


def test_games_go_on_when_a_worker_dies_and_move_to_its_successor(server, games):
    children = psutil.Process(server.process.pid).children()
    victim = next(child for child in children if "spawn_main" in " ".join(child.cmdline()))
    victim.kill()
    eventually(lambda: not victim.is_running() or victim.status() == psutil.STATUS_ZOMBIE)
    with Api(server.url) as api:
        seats = [game.seats[0].via(api) for game in games.values()]
        assert [seat.act(say())["version"] for seat in seats] == [4, 4]
        wait_for_workers(server, 2)
        workers = {worker_of(seat.get()) for seat in seats}
    assert (len(workers), len(workers & games.keys())) == (2, 1)


def test_an_inbox_that_is_closed_or_full_leaves_the_connection_where_it_is():
    inbox = Inbox()
    with inbox.reader, inbox.writer, socket.socket() as connection:
        assert not inbox.send(connection.fileno(), b"GET")
        inbox.open()
        sent = [inbox.send(connection.fileno(), b"GET" * 5000) for _ in range(1000)]
        assert (sent[0], sent[-1]) == (True, False)


def test_all_waiting_connections_are_accepted_in_one_turn_of_the_loop():
    async def scene(listener):
        accepted, turns = [], 0

        class Closing(asyncio.Protocol):
            def connection_made(self, transport):
                accepted.append(turns)
                transport.close()

        acceptor = Acceptor(listener, lambda: (listener.accept()[0], Closing()))
        while len(accepted) < 50:
            turns += 1
            await asyncio.sleep(0)
        acceptor.close()
        await asyncio.sleep(0.01)
        assert len(set(accepted)) == 1

    with socket.create_server(("127.0.0.1", 0)) as listener:
        for _ in range(50):
            socket.create_connection(listener.getsockname()).close()
        asyncio.run(scene(listener))
