"""Run a round robin of two-player games, as the operator.

It stores nothing. Each game's idempotency key follows from its place in the schedule, so a second
run gets the first run's games back from the server, and creates only the rest.
"""

import asyncio
import hmac
import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import combinations, count
from typing import NamedTuple

from shortorder.client import AsyncClient, AsyncGame
from shortorder.errors import Refused
from shortorder.shapes import Json, Result, Standing

_POLL_SECONDS = 25
_NO_SHOW_MARGIN_SECONDS = 2
_UNRATED_REASONS = ("abandoned", "aborted")


class Pairing(NamedTuple):
    round: int
    players: tuple[str, str]
    """By seat."""


class Played(NamedTuple):
    pairing: Pairing
    game_id: str
    result: Result


def schedule(players: list[str], rounds: int) -> Iterator[Pairing]:
    """Pair everybody twice a round, in an order that keeps all about equally busy."""
    pairs = sorted(combinations(range(len(players)), 2), key=lambda pair: sum(pair) % len(players))
    for number in range(1, rounds + 1):
        for one, other in pairs:
            yield Pairing(number, (players[one], players[other]))
            yield Pairing(number, (players[other], players[one]))


@dataclass(frozen=True)
class Tournament:
    client: AsyncClient
    admin_key: str = field(repr=False)
    ruleset: str
    league: str
    options: Json
    bank_seconds: float
    increment_seconds: float
    mirrored: bool
    """Whether a pair's two games of a round have the same deal."""

    async def play(
        self, pairings: list[Pairing], concurrency: int, on_played: Callable[[], object]
    ) -> list[Played]:
        waiting, played = iter(pairings), {}

        async def work() -> None:
            for pairing in waiting:
                played[pairing] = await self._play(pairing)
                on_played()

        try:
            async with asyncio.TaskGroup() as workers:
                for _ in range(concurrency):
                    workers.create_task(work())
        except ExceptionGroup as errors:
            raise errors.exceptions[0] from None
        return [played[pairing] for pairing in pairings]

    async def standings(self) -> list[Standing]:
        rows, cursor = [], None
        while True:
            page = await self.client.standings(self.ruleset, league=self.league, cursor=cursor)
            rows += page["standings"]
            if not (cursor := page["next_cursor"]):
                return rows

    async def _play(self, pairing: Pairing) -> Played:
        """Play a pairing until one of its games counts."""
        attempts = count()
        while True:
            game = await self._create(pairing, next(attempts))
            await self._forfeit_no_show(game)
            while not (result := (await game.wait(until="finished"))["result"]):
                pass
            if result["reason"] not in _UNRATED_REASONS:
                return Played(pairing, game.game_id, result)

    async def _create(self, pairing: Pairing, attempt: int) -> AsyncGame:
        # A deal is for one pair alone, since a finished game's export shows its seed.
        seed = self._secret("seed", pairing.round, *sorted(pairing.players))
        created = await self.client.create(
            self.ruleset,
            2,
            seats=[{"player": player} for player in pairing.players],
            options=self.options,
            clock={"bank_seconds": self.bank_seconds, "increment_seconds": self.increment_seconds},
            seed=seed if self.mirrored else None,
            rated=True,
            league=self.league,
            chat=False,
            rematch=False,
            idempotency_key=self._secret("game", pairing.round, *pairing.players, attempt),
        )
        return self.client.game(created["id"])

    async def _forfeit_no_show(self, game: AsyncGame) -> None:
        """Forfeit a first mover who is about to run out of time without having moved.

        The server would abandon that game, and so not rate it. After one move its clock suffices.
        """
        margin = min(_NO_SHOW_MARGIN_SECONDS, self.bank_seconds / 4)
        shown = await game.snapshot()
        while not shown["result"] and not await _has_moves(game):
            seat, banks = shown["waiting_for"][0], shown["clock"]["remaining_ms"]
            assert banks is not None
            seconds = banks[seat] / 1000 - margin
            if seconds <= 0:
                try:
                    await game.forfeit(seat)
                except Refused as refusal:
                    if refusal.code != "game_over":
                        raise
                return
            shown = await game.wait(after=shown["version"], seconds=min(seconds, _POLL_SECONDS))

    def _secret(self, *purpose: object) -> str:
        """Derive a value that is the same in every run, and that no entrant can work out."""
        message = json.dumps(["tournament", self.ruleset, self.league, *purpose])
        return hmac.digest(self.admin_key.encode(), message.encode(), "sha256").hex()


async def _has_moves(game: AsyncGame) -> bool:
    """With chat off, a seat's step is a move. An outage's refund is nobody's."""
    return any(step["seat"] is not None for step in (await game.steps(after=1))["steps"])
