"""What a Kitchen Rush campaign costs late on, against early on."""

import asyncio
import time
from collections.abc import Callable
from functools import partial
from statistics import median

import msgspec
from sqlalchemy import Connection

from api.live import stored
from api.live.access import TokenHashes
from api.live.attempt import Attempt, SeatTokens
from benchmarks import rig
from benchmarks.rig import Figures
from db import commands, schema
from db.store import connect
from db.upgrade import migrate
from domain.registry import RULESETS
from domain.table import bots, legality, lobby, moves
from domain.table.game import Change, blank
from domain.table.settings import ClockSettings, Settings
from domain.table.terms import agree
from tests.support.api import Api, Caller
from tests.support.postgres import PostgresCluster

PLAYERS = 4
ACTIONS = 250
BUNGLED = range(2, 6)
"""Scenarios that are lost three times, since a clean campaign ends long before step 30,000."""
TOKENS = [SeatTokens(f"token {seat}", f"watch {seat}") for seat in range(PLAYERS)]
# One step short of a checkpoint, which is the dearest position to rebuild.
SHORT, LONG = 2999, 29_999


def run() -> None:
    campaign = _campaign(30_000 + ACTIONS)
    with PostgresCluster() as postgres:
        runs = {
            "early": partial(_measure, postgres, campaign, 300, SHORT),
            "late": partial(_measure, postgres, campaign, 30_000, LONG),
        }
        early, late = rig.alternate(runs).values()
    for cost, most in (("action_ms", 1.2), ("cold_load_ms", 2), ("past_version_ms", 2)):
        rig.judge(f"{cost}, late against early", late[cost] / early[cost], most=most)


def _campaign(steps: int) -> list[Change]:
    ruleset = RULESETS["kitchen-rush"]
    terms = agree(ruleset, PLAYERS, {"pace": "family"})
    clock = ClockSettings(mode="stepped")
    settings = Settings(
        ruleset=ruleset.id, players=PLAYERS, options=terms.options, clock=clock, seed=1
    )
    changes = [lobby.create(blank(ruleset, settings, terms.content), (), at=0)]
    while (game := changes[-1].game).version < steps:
        if game.started:
            seat = legality.waiting_for(game)[0]
            bungles = game.state.attempt <= 3 and game.state.number in BUNGLED
            action = bots.choose(game, seat, "random" if bungles else "standard", game.now)
            changes.append(moves.move(game, seat, action, at=0))
        else:
            changes.append(lobby.join(game, None, None, None, at=0))
    return changes


def _measure(
    postgres: PostgresCluster, campaign: list[Change], acts_at: int, length: int
) -> Figures:
    database = postgres.new_database()
    played, read, other = (
        asyncio.run(_store(database, campaign[:n])) for n in (acts_at, length, 1)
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
            seat = Caller(api, played, TOKENS[change.entry.seat].token)
            return _ms(partial(seat.act, msgspec.to_builtins(change.entry.action)))

        return {
            "action_ms": median(map(action, campaign[acts_at : acts_at + ACTIONS])),
            "cold_load_ms": median(cold_load() for _ in range(20)),
            "past_version_ms": median(
                _ms(lambda: reader.look(version=length - 1)) for _ in range(20)
            ),
            "load_without_checkpoints_ms": first_load,
        }


async def _store(url: str, changes: list[Change]) -> str:
    game_id, game = Attempt(b"", "", None, None).game_id(), changes[-1].game
    head = stored.head_of(game, TokenHashes(None, None, tuple(x.hashes for x in TOKENS)), None)
    first, *rest = (stored.step_row(game_id, change.entry) for change in changes)

    def insert(connection: Connection) -> None:
        commands.create(*stored.charter_of(game_id, game, 0), head, first, connection)
        if rest:
            connection.execute(schema.steps.insert(), [row._asdict() for row in rest])

    await migrate(url)
    database = connect(url)
    await database.write(insert)
    await database.close()
    return game_id


def _ms(request: Callable[[], object]) -> float:
    began = time.perf_counter()
    request()
    return (time.perf_counter() - began) * 1000
