"""What a Kitchen Rush campaign costs late on, against early on."""

import asyncio
import time
from collections.abc import Callable
from functools import partial
from statistics import median

import msgspec

from benchmarks import long_campaign, rig
from benchmarks.long_campaign import TOKENS
from benchmarks.rig import Figures
from domain.table.game import Change
from tests.support.api import Api, Caller
from tests.support.postgres import PostgresCluster

ACTIONS = 250
# One step short of a checkpoint, which is the dearest position to rebuild.
SHORT, LONG = 2999, 29_999


def run() -> None:
    campaign = long_campaign.play()
    with PostgresCluster() as postgres:
        runs = {
            "early": partial(_measure, postgres, campaign, 300, SHORT),
            "late": partial(_measure, postgres, campaign, 30_000, LONG),
        }
        early, late = rig.alternate(runs).values()
    for cost, most in (("action_ms", 1.2), ("cold_load_ms", 2), ("past_version_ms", 2)):
        rig.judge(f"{cost}, late against early", late[cost] / early[cost], most=most)


def _measure(
    postgres: PostgresCluster, campaign: list[Change], acts_at: int, length: int
) -> Figures:
    database = postgres.new_database()
    played, read, other = (
        asyncio.run(long_campaign.store(database, campaign[:n])) for n in (acts_at, length, 1)
    )
    with (
        rig.serving(database, "--cache-size", "1") as server,
        Api(server.url) as api,
        rig.pinned(rig.LOAD_CORE),
    ):
        reader = Caller(api, read)
        first_load = _ms(reader.look)

        def cold_load() -> float:
            Caller(api, other).look()  # It takes the cache's one place.
            return _ms(reader.look)

        def action(change: Change) -> float:
            seat = Caller(api, played, TOKENS[change.step.seat].token)
            return _ms(partial(seat.act, msgspec.to_builtins(change.step.action)))

        return {
            "action_ms": median(map(action, campaign[acts_at : acts_at + ACTIONS])),
            "cold_load_ms": median(cold_load() for _ in range(20)),
            "past_version_ms": median(
                _ms(lambda: reader.look(version=length - 1)) for _ in range(20)
            ),
            "load_without_checkpoints_ms": first_load,
        }


def _ms(request: Callable[[], object]) -> float:
    began = time.perf_counter()
    request()
    return (time.perf_counter() - began) * 1000
