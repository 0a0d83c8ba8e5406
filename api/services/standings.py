"""Read ratings: the standings, or one player's."""

import re
from typing import Any

from api.errors import Forbidden
from api.live import mappers
from api.live.callers import Caller
from api.live.ratings import Rater
from api.schemas.standings import Rating, Standing, StandingList
from api.services.access import Authorizer
from db import ratings
from db.rows import RatingRow
from db.store import Store
from domain.errors import Invalid, Problem
from domain.registry import ruleset_named

_CURSOR = re.compile(r"(-?[0-9]{1,20}(?:\.[0-9]{1,30})?(?:e-[0-9]{1,3})?)_([!-~]{1,128})")


class StandingService:
    def __init__(self, store: Store, auth: Authorizer, rater: Rater) -> None:
        self._store = store
        self._auth = auth
        self._rater = rater

    async def page(
        self, ruleset: str, league: str | None, cursor: str | None, limit: int, caller: Caller
    ) -> StandingList:
        ruleset_named(ruleset)
        below = _parse_cursor(cursor) if cursor else None
        await self._rater.catch_up()
        if league:
            await self._require_member(league, caller)
        rows = await self._store.read(ratings.standings, ruleset, league or "", below, limit + 1)
        page = [Standing(row.player_id, name, **_record(row)) for name, row in rows[:limit]]
        return StandingList(page, f"{page[-1].rating}_{page[-1].player}" if rows[limit:] else None)

    async def of_player(self, player_id: str) -> list[Rating]:
        """Read a player's ratings. This checks nobody's right to see them."""
        await self._rater.catch_up()
        rows = await self._store.read(ratings.of_player, player_id)
        return [Rating(row.ruleset, row.league or None, **_record(row)) for row in rows]

    async def _require_member(self, league: str, caller: Caller) -> None:
        who = await self._auth.require_reader(caller)
        if who.is_operator:
            return
        if any(
            row.league == league for row in await self._store.read(ratings.of_player, who.player)
        ):
            return
        in_play = await self._store.read(ratings.settings_in_play, who.player)
        if not any(mappers.settings_from(settings).league == league for settings in in_play):
            raise Forbidden("A league's standings are for its own players and the operator.")


def _record(row: RatingRow) -> dict[str, Any]:
    return {name: getattr(row, name) for name in ("played", "won", "rating", "mu", "sigma")}


def _parse_cursor(cursor: str) -> tuple[float, str]:
    if not (parts := _CURSOR.fullmatch(cursor)):
        raise Invalid(Problem("cursor", "must be the last page's `next_cursor`"))
    return float(parts[1]), parts[2]
