"""Read server-sent events, resuming when the connection breaks."""

import json
from collections.abc import AsyncGenerator, Collection, Iterator

import httpx

from shortorder.client._http import Backoff, Http
from shortorder.shapes import Frame

_LAST_ID = "end"


async def frames(
    http: Http, path: str, token: str | None, after: int | str | None, events: Collection[str]
) -> AsyncGenerator[Frame, None]:
    """Yield the frames that are one of `events`, from the cursor `after`."""
    cursor = None if after is None else str(after)
    backoff = Backoff(http.transport)
    while True:
        request = http.request("GET", path, token, {"after": cursor})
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
