"""A lock that fails all waiters when the database is down."""

import asyncio
from types import TracebackType

from db.errors import Unavailable


class FailFastLock:
    """With a plain lock, each waiter would sit through the same time-out in turn."""

    __slots__ = ("__weakref__", "_failures", "_lock", "_reason")

    def __init__(self) -> None:
        self._lock = asyncio.Lock()
        self._failures = 0
        self._reason = ""

    async def __aenter__(self) -> None:
        failures = self._failures
        await self._lock.acquire()
        if failures != self._failures:
            self._lock.release()
            raise Unavailable(self._reason)

    async def __aexit__(
        self, kind: type[BaseException] | None, error: object, _trace: TracebackType | None
    ) -> None:
        # Subclasses of Unavailable concern only the holder's own work.
        if kind is Unavailable:
            self._failures += 1
            self._reason = str(error)
        self._lock.release()
