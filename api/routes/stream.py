"""Follow a game as server-sent events."""

from typing import Annotated

from fastapi import APIRouter, Header, Query, Response

from api.deps import Caller, Disconnect, GameId, Services
from api.openapi.operations import documented
from api.responses import EventStream

router = APIRouter(prefix="/v1", tags=["play"])


@router.get(
    "/games/{id}/stream", **documented(who="viewer", answer="Frame", errors=["rate_limited"])
)
async def stream_game(
    id: GameId,
    caller: Caller,
    disconnect: Disconnect,
    services: Services,
    after: Annotated[str | None, Query(description="A version, or `end`.")] = None,
    last_event_id: Annotated[str | None, Header(description="Overrides `after`.")] = None,
    presence: Annotated[bool, Query(description="Also send `presence` frames.")] = False,
) -> Response:
    """Every step after the cursor, in order, and a snapshot whenever the stream has caught up."""
    stream = await services.play.stream(id, after, last_event_id, presence, caller, disconnect)
    return EventStream(stream) if stream else Response(status_code=204)
