"""A game's snapshot, now, in the past or once something happens; its steps; its content."""

import asyncio
from contextlib import suppress
from typing import Annotated, Literal

from fastapi import APIRouter, Query, Request, Response

from api.answers import Answer
from api.asking import GameId, address_of, credentials_of, service_of
from api.disconnects import on_disconnect
from api.envelopes import StepList
from api.live.room import Room
from api.openapi.operations import documented
from domain.errors import Invalid, Problem
from domain.table.commands import require_reached
from domain.table.game import Game
from domain.table.legality import waiting_for
from domain.table.snapshot import shown_step, snapshot
from domain.values import Viewer

MAX_WAIT_SECONDS = 55
DEFAULT_WAIT_SECONDS = 30

Until = Literal["turn", "finished"]

router = APIRouter(tags=["play"])


@router.get("/v1/games/{id}", **documented("Snapshot", who="viewer", errors=["rate_limited"]))
async def get_game(
    request: Request,
    game_id: GameId,
    version: Annotated[int | None, Query(ge=1, description="Show this past position.")] = None,
    after: Annotated[int | None, Query(ge=0, description="Hold until a later version.")] = None,
    until: Annotated[
        Until | None, Query(description="Hold until the caller's turn, or until the end.")
    ] = None,
    wait: Annotated[
        float, Query(ge=0, le=MAX_WAIT_SECONDS, description="Seconds to hold at most.")
    ] = DEFAULT_WAIT_SECONDS,
) -> Response:
    """The snapshot, as the caller may see it. A long poll that times out gives the current one."""
    hall, credentials = service_of(request).hall, credentials_of(request)
    room = await hall.current(game_id)
    viewer = room.tokens.identify(credentials).viewer
    if version is not None:
        if after is not None or until:
            raise Invalid(Problem("version", "cannot be combined with `after` or `until`"))
        require_reached(room.game, version, "version")
        past = await hall.archive.game_at(game_id, room.game, version)
        return Answer(snapshot(past, viewer, game_id, past.at, room.rematch_id))
    require_reached(room.game, after or 0, "after")
    if wait and not _has_come(room.game, viewer, after, until):
        await _hold(request, room, after, until, wait)
        room.tokens.identify(credentials)
    return Answer(snapshot(room.game, viewer, game_id, hall.store.now(), room.rematch_id))


@router.get("/v1/games/{id}/steps", **documented("StepList", who="viewer"))
async def list_steps(
    request: Request,
    game_id: GameId,
    after: Annotated[int, Query(ge=0, description="Start after this version.")] = 0,
    limit: Annotated[int, Query(ge=1, le=1000)] = 200,
) -> Response:
    """The log, as the caller may see it."""
    hall = service_of(request).hall
    room = await hall.current(game_id)
    game, viewer = room.game, room.tokens.identify(credentials_of(request)).viewer
    require_reached(game, after, "after")
    through = min(game.version, after + limit)
    pages = hall.archive.pages(game_id, game, after, through)
    steps = [shown_step(game, entry, viewer) async for page in pages for entry in page]
    return Answer(StepList(steps, more=through < game.version))


@router.get("/v1/games/{id}/content", **documented("Content", who="viewer"))
async def get_game_content(request: Request, game_id: GameId) -> Response:
    """The content pack that the game was created with."""
    room = await service_of(request).hall.current(game_id)
    room.tokens.identify(credentials_of(request))
    return Answer(room.game.terms.content)


def _has_come(game: Game, viewer: Viewer, after: int | None, until: Until | None) -> bool:
    if game.status == "finished":
        return True
    if after is not None and game.version <= after:
        return False
    if until == "turn":
        return viewer in waiting_for(game) and viewer not in game.resigned
    return until is None


async def _hold(
    request: Request, room: Room, after: int | None, until: Until | None, seconds: float
) -> None:
    service, credentials = service_of(request), credentials_of(request)
    viewer = room.tokens.identify(credentials).viewer
    with (
        service.limits.stream(address_of(request), room.id if viewer is None else None),
        service.audience.watching(room) as bell,
        on_disconnect(request.receive, bell.ring) as gone,
        suppress(TimeoutError),
    ):
        async with asyncio.timeout(seconds):
            while not (gone.done() or service.audience.dismissed):
                if _has_come(room.game, room.tokens.identify(credentials).viewer, after, until):
                    return
                bell.reset()
                await bell.rung()
    # Another server may have answered a step whose wake-up has not come yet.
    await service.hall.rooms.refresh(room)
