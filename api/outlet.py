"""The sending side of a stream or socket. Like `asyncio.StreamWriter`, a write does not wait."""

from collections import deque
from collections.abc import Awaitable, Callable, Iterable
from typing import Protocol

OUTLET = "shortorder.outlet"
"""In the scope: our own server's outlet, which writes straight to the connection."""


class Outlet(Protocol):
    def write(self, messages: Iterable[bytes]) -> None: ...

    def needs_drain(self) -> bool:
        """Tell whether the writer must `drain` before it writes more."""

    async def drain(self) -> None:
        """Wait until more may be written. It may raise `ConnectionError` if the client has gone."""


class QueuedOutlet:
    """For other ASGI servers, where each message is sent by awaiting."""

    def __init__(self, send: Callable[[bytes], Awaitable[None]]) -> None:
        self._send = send
        self._queue: deque[bytes] = deque()

    def write(self, messages: Iterable[bytes]) -> None:
        self._queue.extend(messages)

    def needs_drain(self) -> bool:
        return bool(self._queue)

    async def drain(self) -> None:
        while self._queue:
            await self._send(self._queue.popleft())
