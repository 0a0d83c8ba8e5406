"""A finished game leaves as an export, and comes back as an import."""

import asyncio
from collections.abc import AsyncIterator
from hashlib import sha256

from fastapi import APIRouter, Request, Response
from starlette.responses import StreamingResponse

from api.answers import Answer
from api.asking import (
    GameId,
    address_of,
    attempt_of,
    credentials_of,
    require_api_key,
    service_of,
    sparing_repeats,
)
from api.envelopes import Imported
from api.live import importer
from api.live.access import Credentials
from api.openapi.operations import documented
from api.routes.games import game_path
from domain.records import export
from domain.table.limits import MAX_EXPORT_BYTES
from domain.table.lobby import require_finished
from domain.table.refusals import TableRefusal
from domain.table.snapshot import snapshot

router = APIRouter(tags=["records"])


@router.get(
    "/v1/games/{id}/export",
    **documented("Export", who="viewer", refusals=[TableRefusal.GAME_NOT_FINISHED]),
)
async def export_game(request: Request, game_id: GameId) -> Response:
    """A finished game as one self-contained record, with nothing withheld but its tokens."""
    hall = service_of(request).hall
    room = await hall.current(game_id)
    room.tokens.identify(credentials_of(request))
    game = room.game
    require_finished(game)

    async def parts() -> AsyncIterator[bytes]:
        yield export.beginning(game)
        async for page in hall.archive.pages(game_id, game, 0, game.version):
            yield export.lines(page)
        yield export.ENDING

    headers = {
        "content-disposition": f'attachment; filename="{game.ruleset.id}-{game_id}.json"',
        "cache-control": "no-store",
    }
    return StreamingResponse(parts(), headers=headers, media_type="application/json")


@router.post(
    "/v1/imports",
    **documented(
        "Imported", status=201, body="Export", who="creator", errors=["unsupported_version"]
    ),
)
async def import_game(request: Request) -> Response:
    """Store an export as a finished game. A fault is refused with its step and the reason."""
    require_api_key(request)
    service = service_of(request)
    async with sparing_repeats(request):
        service.limits.admit_game(address_of(request))
    async with service.uploads.receive(request, MAX_EXPORT_BYTES) as body:
        digest = await asyncio.to_thread(sha256, body.getvalue())
        attempt = attempt_of(request, Credentials(), digest.hexdigest())
        _, game, replayed = await importer.import_game(service.hall, body, attempt)
    game_id = attempt.game_id()
    imported = Imported(game_id, snapshot(game, None, game_id, service.store.now()))
    answer = Answer(imported, 201, replayed=replayed)
    request.scope["created_id"] = game_id
    answer.headers["location"] = game_path(request, game_id)
    return answer
