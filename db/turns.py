"""Queuing for the database, without queuing for its failures."""

import asyncio
from types import TracebackType

from db.database import Unavailable


class Turns:
    """A lock whose waiters fail with a holder who finds the database unavailable.

    Each would otherwise wait out the same time-out in turn, and the last of a crowd for minutes.
    """

    __slots__ = ("_failures", "_lock", "_reason")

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
        # Not its subclasses, which are about the holder's own work.
        if kind is Unavailable:
            self._failures += 1
            self._reason = str(error)
        self._lock.release()
