"""Bodies as large as an export. However many arrive at once, only one is held in memory."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from io import BytesIO

from starlette.requests import ClientDisconnect, Request

from api.problems import TooLarge
from db.database import Unavailable
from domain.table.limits import MAX_BODY_BYTES

QUEUE_SECONDS = 60
GRACE_SECONDS = 10
BYTES_A_SECOND = 100_000
"""After the grace, a large upload must keep this up, since others wait behind it."""


class Uploads:
    """Two lanes, so that an ordinary game never waits for an enormous one."""

    def __init__(self) -> None:
        self._small = asyncio.Lock()
        self._large = asyncio.Lock()

    @asynccontextmanager
    async def receive(self, request: Request, limit: int) -> AsyncIterator[BytesIO]:
        """The body, and the lane to work on it in."""
        if int(request.headers.get("content-length", 0)) > limit:
            raise TooLarge(limit)
        body, chunks = BytesIO(), request.stream()
        async for chunk in chunks:
            body.write(chunk)
            if body.tell() > MAX_BODY_BYTES:
                break
        large = body.tell() > MAX_BODY_BYTES
        async with AsyncExitStack() as held:
            # Closed, since a refusal's traceback would keep it until the collector next runs.
            held.enter_context(body)
            # While it waits, the rest of a large body stays with its sender.
            try:
                async with asyncio.timeout(QUEUE_SECONDS):
                    await held.enter_async_context(self._large if large else self._small)
            except TimeoutError:
                raise Unavailable("too many imports are waiting") from None
            await _take_the_rest(chunks, body, limit)
            yield body


async def _take_the_rest(chunks: AsyncIterator[bytes], body: BytesIO, limit: int) -> None:
    grace = asyncio.get_running_loop().time() + GRACE_SECONDS
    try:
        async with asyncio.timeout_at(grace) as patience:
            async for chunk in chunks:
                if body.tell() + len(chunk) > limit:
                    raise TooLarge(limit)
                body.write(chunk)
                patience.reschedule(grace + body.tell() / BYTES_A_SECOND)
    except TimeoutError:
        raise ClientDisconnect from None
