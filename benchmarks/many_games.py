"""Moves and listing with 100,000 stored games, against 1,000."""

import time
from functools import partial
from random import Random
from statistics import median

from benchmarks import rig
from benchmarks.rig import Figures
from tests.support.api import Api, ok
from tests.support.postgres import PostgresCluster

MOVES_A_GAME = 17
FILTERS = ({}, {"status": "finished"}, {"ruleset": "souvlaki-wars", "status": "lobby"})

# Copies of one real game, under ids as scattered as real ones.
_COPY = """
    CREATE TEMPORARY TABLE copies AS
        SELECT n, translate(left(md5(n::text), 26), '0189', 'wxyz') AS id
        FROM generate_series(1, {count}) n;
    INSERT INTO games
        (id, ruleset, listed, created_at, settings, pack_hash, status, seats, token_hashes)
        SELECT copies.id, ruleset, listed, created_at - n, settings, pack_hash, status, seats,
            token_hashes
        FROM copies, games;
    INSERT INTO steps
        SELECT copies.id, version, format, at, now_ms, cause, seat, action, events, key_hash,
            body_hash
        FROM copies, steps;
    ANALYZE;
"""


def run() -> None:
    with PostgresCluster() as postgres:
        databases = {f"{count:,} games": _filled(postgres, count) for count in (1000, 100_000)}
        postgres.sql("CHECKPOINT")
        runs = {name: partial(_measure, postgres, url) for name, url in databases.items()}
        few, many = rig.alternate(runs).values()
    for cost in ("cpu_ms_per_move", "list_ms"):
        rig.judge(f"{cost}, 100,000 games against 1,000", many[cost] / few[cost], most=1.2)


def _filled(postgres: PostgresCluster, count: int) -> str:
    database = postgres.new_database()
    with rig.serving(database) as server, Api(server.url) as api:
        game = api.start(listed=True)
        game.play(Random(0), MOVES_A_GAME)
        ok(game.host.request("DELETE"), 204)
    postgres.sql(_COPY.format(count=count - 1), database)
    return database


def _measure(postgres: PostgresCluster, database: str) -> Figures:
    with rig.serving(database) as server, Api(server.url) as api:
        moved = rig.moves_on_postgres(postgres, 64, server)
        with rig.pinned(rig.LOAD_CORE):
            list_ms = median(_list_ms(api) for _ in range(100))
    cpu_ms = moved["server_cpu_ms_per_move"] + moved["postgres_cpu_ms_per_move"]
    return {"moves_per_s": moved["moves_per_s"], "cpu_ms_per_move": cpu_ms, "list_ms": list_ms}


def _list_ms(api: Api) -> float:
    """The mean over each filter's first page and the page after the first."""
    began = time.perf_counter()
    cursor = ok(api.get("/v1/games"))["next_cursor"]
    for params in FILTERS:
        ok(api.get("/v1/games", params=params | {"cursor": cursor}))
    return (time.perf_counter() - began) * 1000 / (1 + len(FILTERS))
