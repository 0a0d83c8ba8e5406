"""Playing on from a position of a finished game."""

import asyncio
from secrets import token_hex

from fastapi import APIRouter, Request, Response

from api.asking import (
    GameId,
    address_of,
    attempt_of,
    body_of,
    require_api_key,
    service_of,
    sparing_repeats,
)
from api.envelopes import NewFork
from api.live.access import Credentials
from api.openapi.operations import documented
from api.routes.games import open_lobby
from domain.records.forks import ForkBuilder
from domain.table.commands import require_reached
from domain.table.lobby import require_finished
from domain.table.refusals import TableRefusal
from domain.validation import parse_json, read

router = APIRouter(tags=["records"])


@router.post(
    "/v1/games/{id}/forks",
    **documented(
        "Created",
        status=201,
        body="NewFork",
        who="creator",
        refusals=[TableRefusal.GAME_NOT_FINISHED],
    ),
)
async def fork_game(request: Request, game_id: GameId) -> Response:
    """Open a lobby whose play resumes from a version of this finished game, on a new seed."""
    require_api_key(request)
    service = service_of(request)
    room = await service.hall.current(game_id)
    asked = read(parse_json(await body_of(request)), NewFork)
    attempt = attempt_of(request, Credentials(), asked)
    require_finished(room.game)
    require_reached(room.game, asked.version, "version")
    async with sparing_repeats(request):
        service.limits.admit_game(address_of(request))

    retelling = ForkBuilder(game_id, room.game)
    async for page in service.hall.archive.pages(game_id, room.game, 0, asked.version):
        retelling.follow(page)
    first = await asyncio.to_thread(retelling.fork, token_hex(16), asked.bots, service.store.now())
    return await open_lobby(request, first, attempt)
