"""Check the cache against the log. Checks that wait share one query, as steps share a commit."""

import asyncio

from db.backends.base import Database
from db.rows import Check
from db.writer import MAX_BATCH, resolve


class Checker:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._pending: list[tuple[Check, asyncio.Future[bool]]] = []
        self._task: asyncio.Task[None] | None = None

    def holds(self, check: Check) -> asyncio.Future[bool]:
        """Queue a check. It is answered by a query that begins after this call."""
        future: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        self._pending.append((check, future))
        if self._task is None:
            self._task = asyncio.create_task(self._drain())
        return future

    async def flush(self) -> None:
        if self._task:
            await self._task

    async def _drain(self) -> None:
        try:
            while self._pending:
                batch, self._pending = self._pending[:MAX_BATCH], self._pending[MAX_BATCH:]
                try:
                    held = await self._database.check([check for check, _ in batch])
                except Exception as error:
                    # Fail the queued checks too, which would only meet the same outage later.
                    failed, self._pending = batch + self._pending, []
                    for _, future in failed:
                        resolve(future, error)
                else:
                    for index, (_, future) in enumerate(batch):
                        resolve(future, index in held)
        finally:
            self._task = None
