"""Server-sent events."""

import asyncio
import re
from collections.abc import Awaitable
from contextlib import AbstractContextManager
from typing import Annotated

from fastapi import APIRouter, Header, Query, Request, Response
from starlette.types import Receive, Scope, Send

from api.asking import GameId, address_of, credentials_of, service_of
from api.disconnects import on_disconnect
from api.live.stream import END, Stream
from api.openapi.operations import documented
from domain.errors import Invalid, Problem
from domain.table.commands import require_reached
from domain.table.game import Game

router = APIRouter(tags=["play"])


class EventStream(Response):
    """One write for each wake-up. General-purpose SSE responses cost a move half as much again."""

    media_type = "text/event-stream"

    def __init__(self, stream: Stream, permit: AbstractContextManager[None]) -> None:
        self._stream = stream
        self._permit = permit
        self.status_code = 200
        self.background = None
        # nginx holds a stream back unless it is told not to.
        self.init_headers({"cache-control": "no-store", "x-accel-buffering": "no"})

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        def write(frames: bytes) -> Awaitable[None]:
            return send({"type": "http.response.body", "body": frames, "more_body": True})

        with self._permit, on_disconnect(receive, self._stream.close):
            await send({"type": "http.response.start", "status": 200, "headers": self.raw_headers})
            # In a task of its own, or each wake-up would pass through every middleware's frame.
            await asyncio.create_task(self._stream.run(write))
        await send({"type": "http.response.body"})


@router.get("/v1/games/{id}/stream", **documented("Frame", who="viewer", errors=["rate_limited"]))
async def stream_game(
    request: Request,
    game_id: GameId,
    after: Annotated[str | None, Query(description="A version, or `end`.")] = None,
    last_event_id: Annotated[str | None, Header(description="Overrides `after`.")] = None,
) -> Response:
    """Every step after the cursor, in order, and a snapshot whenever the stream has caught up."""
    service, credentials = service_of(request), credentials_of(request)
    room = await service.hall.current(game_id)
    viewer = room.tokens.identify(credentials).viewer
    if last_event_id:
        cursor = _cursor(room.game, last_event_id, "Last-Event-ID")
    else:
        cursor = room.game.version if after is None else _cursor(room.game, after, "after")
    if cursor is None:
        return Response(status_code=204)
    permit = service.limits.stream(address_of(request), game_id if viewer is None else None)
    return EventStream(Stream(service.hall, service.audience, room, credentials, cursor), permit)


def _cursor(game: Game, sent: str, path: str) -> int | None:
    """None for a client that has seen the end."""
    if sent == END and game.status == "finished":
        return None
    if not re.fullmatch(r"[0-9]{1,18}", sent):
        raise Invalid(Problem(path, "must be a version, or `end` once the game has finished"))
    require_reached(game, int(sent), path)
    return int(sent)
