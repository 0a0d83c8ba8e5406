"""Count rated games, in the order in which the outbox says that they finished."""

import logging
from collections.abc import Sequence
from functools import partial

from openskill.models import PlackettLuce

from api.errors import NoSuchGame
from api.live import mappers
from api.live.engine import Engine
from api.live.feed import Feed
from api.live.tasks import Tasks
from db import ratings
from db.errors import Unavailable
from db.lock import FailFastLock
from db.ratings import Finished, RatedGame
from db.rows import RatingRow
from domain.table.ranking import ranks

POLL_SECONDS = 1.0

log = logging.getLogger("shortorder.ratings")

_MODEL = PlackettLuce()


class Rater:
    def __init__(self, engine: Engine, feed: Feed) -> None:
        self._engine = engine
        self._store = engine.store
        self._feed = feed
        self._lock = FailFastLock()

    def start(self, tasks: Tasks) -> None:
        tasks.every(POLL_SECONDS, self.catch_up)

    async def catch_up(self) -> None:
        """Count every game that has finished so far."""
        await self._feed.flush(None)
        async with self._lock:
            while (unread := await self._store.read(ratings.unread)).through > unread.after:
                results = await self._results(unread.finished)
                if await self._store.write(ratings.count, unread, results) and unread.is_last:
                    return

    async def rebuild(self) -> int:
        """Work all ratings out again from the stored logs. Return how many games counted."""
        await self.catch_up()
        counted = await self._store.read(ratings.counted)
        results = await self._results(counted.finished)
        await self._store.write(ratings.replace_all, counted.through, results)
        await self.catch_up()
        return len(results)

    async def _results(self, finished: list[Finished]) -> list[RatedGame]:
        results: dict[str, RatedGame] = {}
        for each in finished:
            try:
                if each.game_id not in results and (result := await self._result(each)):
                    results[each.game_id] = result
            except NoSuchGame:
                continue
            except Unavailable:
                raise
            except Exception:
                log.exception("a corrupt game was not rated", extra={"game_id": each.game_id})
        return list(results.values())

    async def _result(self, finished: Finished) -> RatedGame | None:
        if not mappers.settings_from(finished.settings).rated:
            return None
        game = (await self._engine.current(finished.game_id)).game
        if game.result is None or (places := ranks(game)) is None:
            return None
        ruleset, league = game.ruleset.id, game.settings.league or ""
        players = [occupant.player if occupant else None for occupant in game.seats]
        newcomers = [_newcomer(player or "", ruleset, league) for player in players]
        rate = partial(_rate, newcomers, places, game.result.winners)
        return RatedGame(finished.position, finished.game_id, ruleset, league, players, rate)


def _newcomer(player: str, ruleset: str, league: str) -> RatingRow:
    return RatingRow(player, ruleset, league, 0, 0, 0.0, _MODEL.mu, _MODEL.sigma)


def _rate(
    newcomers: list[RatingRow],
    places: Sequence[int],
    winners: Sequence[int],
    known: Sequence[RatingRow | None],
) -> list[RatingRow]:
    """An erased player counts as a newcomer, so that their opponents are still rated."""
    before = [row or newcomer for row, newcomer in zip(known, newcomers, strict=True)]
    teams = _MODEL.rate([[_MODEL.rating(x.mu, x.sigma)] for x in before], ranks=list(places))
    return [
        row._replace(
            played=row.played + 1,
            won=row.won + (seat in winners),
            rating=after.ordinal(),
            mu=after.mu,
            sigma=after.sigma,
        )
        for seat, (row, [after]) in enumerate(zip(before, teams, strict=True))
    ]
