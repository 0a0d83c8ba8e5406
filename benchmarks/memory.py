"""The server's memory under idle streams, and over many games that are played and left."""

import resource
import socket
from contextlib import ExitStack
from random import Random

import psutil

from benchmarks import rig
from tests.support.api import Api, Caller
from tests.support.server import ServerProcess

STREAMS = 5000
GAMES = 10_000
MOVES_A_GAME = 4


def run() -> None:
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 2 * STREAMS), most_files))
    for measure in (_idle_streams, _games_left):
        with (
            rig.sqlite_database() as database,
            rig.serving(database) as server,
            Api(server.url) as api,
        ):
            measure(server, api)


def _idle_streams(server: ServerProcess, api: Api) -> None:
    """The games behind the streams are counted too."""
    api.start(players=4).play(Random(0), 20)
    before = _resident_kb(server)
    with ExitStack() as streams:
        for _ in range(STREAMS // 4):
            for seat in api.start(players=4).seats.values():
                streams.enter_context(_stream(server, seat))
        rig.judge("KB an idle stream", (_resident_kb(server) - before) / STREAMS, most=50)


def _games_left(server: ServerProcess, api: Api) -> None:
    rng, resident = Random(0), {}
    for number in range(1, GAMES + 1):
        api.start().play(rng, MOVES_A_GAME)
        if number % (GAMES // 4) == 0:
            resident[f"MB after {number}"] = _resident_kb(server) / 1024
    rig.show("games played and left", resident)
    cache_full, *_, last = resident.values()
    rig.judge("Memory at the end, against a newly full cache", last / cache_full, most=1.05)


def _stream(server: ServerProcess, seat: Caller) -> socket.socket:
    stream = socket.create_connection(("127.0.0.1", server.port))
    path = f"/v1/games/{seat.id}/stream?watch_token={seat.watch_token}"
    stream.sendall(f"GET {path} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
    heard = b""
    while b"event: snapshot" not in heard:
        heard += stream.recv(65536)
        assert heard.startswith(b"HTTP/1.1 200"), heard
    return stream


def _resident_kb(server: ServerProcess) -> float:
    return psutil.Process(server.process.pid).memory_info().rss / 1024
