"""How long a neighbour's move takes beside each kind of careless client, on Postgres."""

import json
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, ExitStack, contextmanager
from functools import partial
from random import Random
from statistics import median, quantiles
from typing import Any

from benchmarks import rig
from benchmarks.rig import Figures
from domain.registry import RULESETS
from domain.table.limits import MAX_BODY_BYTES
from domain.table.settings import ClockSettings
from tests.support.api import Api, ok
from tests.support.play import move
from tests.support.postgres import PostgresCluster
from tests.support.records import bots_play, export_of
from tests.support.server import ServerProcess
from tests.support.wire import dial, head

SECONDS = 4
CONNECTIONS = 64
STEPS = 1200
LIMITS = ("--rate-limit", "600", "--trusted-proxies", "127.0.0.1")

Client = Callable[[ServerProcess, Api], AbstractContextManager[object]]
"""Is careless for as long as its context is open."""


def run() -> None:
    stepped = ClockSettings(mode="stepped")
    export = export_of(bots_play(RULESETS["kitchen-rush"], moves=STEPS, clock=stepped))
    with PostgresCluster() as postgres:
        database = postgres.new_database()
        with rig.serving(database) as server, Api(server.url) as api:
            game = f"/v1/games/{ok(api.post('/v1/imports', content=export), 201)['id']}"
        clients: dict[str, Client] = {
            "nobody": lambda *_: ExitStack(),
            "exports": partial(_repeat, {"path": f"{game}/export"}),
            "steps": partial(_repeat, {"path": f"{game}/steps?limit=1000"}),
            "past versions": partial(_repeat, {"path": f"{game}?version=999"}),
            "forks": partial(_repeat, {"path": f"{game}/forks", "body": {"version": 999}}),
            "snapshots": partial(_repeat, {"path": game}),
            "stalled bodies": _stall_bodies,
            "a huge pack": _play_a_huge_pack,
            "fast bots": _run_fast_bots,
        }
        # Bots would play on in the next server, so they get databases of their own.
        runs = {
            name: partial(
                _measure,
                postgres.new_database if name in ("a huge pack", "fast bots") else lambda: database,
                client,
            )
            for name, client in clients.items()
        }
        figures = rig.alternate(runs)
    quiet = figures.pop("nobody")
    for name, beside in figures.items():
        ratio = max(beside[measure] / quiet[measure] for measure in quiet)
        rig.judge(f"A move beside {name} against a quiet one, worse of p50 and p90", ratio, most=5)


def _measure(database: Callable[[], str], client: Client) -> Figures:
    with (
        rig.serving(database(), *LIMITS) as server,
        rig.pinned(rig.LOAD_CORE),
        Api(server.url) as careless,
        Api(server.url, headers={"X-Forwarded-For": "192.0.2.1"}) as neighbour,
    ):
        _time_moves(neighbour, 0.5)  # A process's first requests are slow.
        with client(server, careless):
            waits = _time_moves(neighbour, SECONDS)
    return {"p50_ms": median(waits), "p90_ms": quantiles(waits, n=10)[-1]}


def _time_moves(api: Api, seconds: float) -> list[float]:
    rng, waits, until = Random(0), [], time.monotonic() + seconds
    game = api.start(players=4)
    while time.monotonic() < until or len(waits) < 2:
        if game.look()["status"] == "finished":
            game = api.start(players=4)
        seat = game.on_turn()
        action = rng.choice(seat.look()["legal_actions"])
        time.sleep(rng.uniform(0, 0.02))  # Or moves would fall into step with the other client.
        sent = time.perf_counter()
        seat.act(action)
        waits.append((time.perf_counter() - sent) * 1000)
    return waits


@contextmanager
def _repeat(request: dict[str, Any], server: ServerProcess, _: Api) -> Iterator[None]:
    arguments = (SECONDS + 1, server.url, json.dumps([request] * CONNECTIONS))
    with ThreadPoolExecutor(1) as thread:
        load = thread.submit(rig.node, rig.HERE / "load/repeat.js", *arguments)
        time.sleep(0.7)
        yield
        assert not {"404", "409", "422", "500"} & load.result().keys(), load.result()


@contextmanager
def _stall_bodies(server: ServerProcess, _: Api) -> Iterator[None]:
    request = head("POST", "/v1/games", f"Content-Length: {MAX_BODY_BYTES}")
    with ExitStack() as connections:
        for _each in range(500):
            connections.enter_context(dial(server, request + b" " * (MAX_BODY_BYTES - 1)))
        yield


@contextmanager
def _play_a_huge_pack(_: ServerProcess, api: Api) -> Iterator[None]:
    """Two bots, with 1,000 Food cards of 20 foods each, all of which one purchase draws."""
    pack = ok(api.get(f"/v1/games/{api.create().id}/content"))
    foods = sorted({food for card in pack["food"] for food in card["foods"]})
    pack["food"] = [{"foods": (foods * 20)[:20], "copies": 1000}]
    for owner in pack["owners"]:
        owner["supplies"]["cards"] = 1000
    api.create(bots=["standard"] * 2, content=pack)
    yield


@contextmanager
def _run_fast_bots(_: ServerProcess, api: Api) -> Iterator[None]:
    """590 games of one person and four bots that never rest."""
    fields = {"bots": ["random"] * 4, "clock": {"pace_ms": 1}}
    for game in [api.start("panic-diner", 5, **fields) for _ in range(590)]:
        seat = game.seats[0]
        if {"type": "ready"} not in seat.look()["legal_actions"]:
            move(seat)
        seat.act("ready")
    yield
