"""Read server-sent events, resuming when the connection breaks."""

import json
from collections.abc import AsyncGenerator, Collection, Iterator
from contextlib import aclosing
from typing import Any

import httpx
import jsonpatch

from shortorder.client._http import Backoff, Http
from shortorder.shapes import Frame

_LAST_ID = "end"


async def frames(
    http: Http,
    path: str,
    token: str | None,
    after: int | str | None,
    events: Collection[str],
    **query: object,
) -> AsyncGenerator[Frame, None]:
    """Yield the frames that are one of `events`, from the cursor `after`."""
    cursor = None if after is None else str(after)
    backoff = Backoff(http.transport)
    while True:
        request = http.request("GET", path, token, query | {"after": cursor})
        response = await http.send(request, stream=True)
        parser = _Parser()
        try:
            async for chunk in http.transport.chunks(response):
                for fields in parser.feed(chunk):
                    backoff = Backoff(http.transport)
                    cursor = fields.get("id", cursor)
                    if fields.get("event") in events:
                        yield Frame(fields["event"], json.loads(fields["data"]))
                    if cursor == _LAST_ID:
                        return
            cause: object = "the stream keeps closing"
        except httpx.TransportError as error:
            cause = error
        finally:
            await http.transport.release(response)
        if not await backoff.pause(http.retry_seconds):
            raise http.unreachable(cause)


async def patched(source: AsyncGenerator[Frame, None]) -> AsyncGenerator[Frame, None]:
    """Yield the snapshot that each patch gives, in its place.

    Every connection starts with a whole snapshot, so a break needs nothing more.
    """
    game: Any = None
    async with aclosing(source):
        async for frame in source:
            if frame.event == "snapshot":
                game = frame.data
            elif frame.event == "patch":
                game = jsonpatch.apply_patch(game, frame.data["patch"], in_place=True)
            else:
                yield frame
                continue
            # A copy, so that the caller may keep it or change it.
            yield Frame("snapshot", json.loads(json.dumps(game)))


class _Parser:
    """Parses bytes, since httpx's `iter_lines` also splits at U+2028, which chat allows."""

    def __init__(self) -> None:
        self._rest = b""
        self._fields: dict[str, str] = {}

    def feed(self, chunk: bytes) -> Iterator[dict[str, str]]:
        *lines, self._rest = (self._rest + chunk).split(b"\n")
        for line in lines:
            name, _, value = line.rstrip(b"\r").decode().partition(":")
            if name:
                self._fields[name] = value.removeprefix(" ")
            elif not line.strip() and self._fields:
                whole, self._fields = self._fields, {}
                yield whole
