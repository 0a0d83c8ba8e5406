"""The games that their creators chose to list."""

import logging
from collections.abc import Iterator
from typing import Annotated

import msgspec
from fastapi import APIRouter, Query, Request, Response

from api.answers import Answer
from api.asking import service_of
from api.envelopes import GameList, GameSummary
from api.live import stored
from api.openapi.operations import documented
from db import queries
from db.rows import Listing
from domain.errors import Invalid, Problem
from domain.registry import RULESETS
from domain.table.game import Occupant, Status
from domain.table.snapshot import to_datetime
from domain.validation import not_one_of

_CURSOR = r"^([0-9]{1,15}-[a-z2-7]{26})?$"

log = logging.getLogger("shortorder.api")

router = APIRouter(tags=["games"])


@router.get("/v1/games", **documented("GameList"))
async def list_games(
    request: Request,
    ruleset: str | None = None,
    status: Status | None = None,
    cursor: Annotated[
        str | None, Query(pattern=_CURSOR, description="The last page's `next_cursor`.")
    ] = None,
    limit: Annotated[int, Query(ge=1, le=200)] = 50,
) -> Response:
    """Listed games, newest first."""
    if ruleset is not None and ruleset not in RULESETS:
        raise Invalid(Problem("ruleset", not_one_of(ruleset, RULESETS, "ruleset")))
    created_at, _, game_id = (cursor or "").partition("-")
    before = (int(created_at), game_id) if cursor else None
    rows = await service_of(request).store.read(queries.listed, ruleset, status, before, limit + 1)
    page = rows[:limit]
    next_cursor = f"{page[-1].created_at}-{page[-1].id}" if len(rows) > limit else None
    return Answer(GameList(list(_summaries(page)), next_cursor))


def _summaries(rows: list[Listing]) -> Iterator[GameSummary]:
    for row in rows:
        try:
            yield _summary(row)
        except msgspec.DecodeError:
            log.exception("a corrupt game was left off the list", extra={"game_id": row.id})


def _summary(row: Listing) -> GameSummary:
    settings = stored.settings_of(row.settings)
    return GameSummary(
        id=row.id,
        ruleset=settings.ruleset,
        status=msgspec.convert(row.status, Status),
        players=settings.players,
        seats=msgspec.json.decode(row.seats, type=list[Occupant]),
        open=settings.open,
        options=settings.options,
        metadata=settings.metadata,
        created_at=to_datetime(row.created_at),
    )
