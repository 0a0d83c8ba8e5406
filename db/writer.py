"""Group commit: the steps that arrive while one transaction commits go into the next."""

import asyncio
import time
from collections.abc import Callable
from functools import partial

from db import queries
from db.backends.base import Database
from db.errors import BadValue, Conflict, Unavailable
from db.rows import Append

MAX_BATCH = 500
GATHER_SECONDS = 0.01
"""A step that may wait is committed no sooner than this after the last batch began."""

Pending = tuple[Append, asyncio.Future[bool]]


class Writer:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._pending: list[Pending] = []
        self._task: asyncio.Task[None] | None = None
        self._is_due = False
        self._gathering: asyncio.TimerHandle | None = None
        self._began_at = 0.0
        self.after_commit: list[Callable[[float], None]] = []
        """Called with the seconds that each batch took."""

    def append(self, append: Append, *, may_wait: bool = False) -> asyncio.Future[bool]:
        """Queue a step. The result is True once it is durable.

        It is False if the step's version or idempotency key is taken, or a precondition fails.
        """
        loop = asyncio.get_running_loop()
        future: asyncio.Future[bool] = loop.create_future()
        self._pending.append((append, future))
        if not may_wait or (seconds := self._began_at + GATHER_SECONDS - time.perf_counter()) <= 0:
            self._start()
        elif self._gathering is None:
            self._gathering = loop.call_later(seconds, self._start)
        return future

    async def flush(self) -> None:
        if self._pending:
            self._start()
        if self._task:
            await self._task

    def _start(self) -> None:
        """Have all that is pending committed, as soon as any batch in progress is."""
        self._is_due = True
        if self._gathering:
            self._gathering.cancel()
            self._gathering = None
        if self._task is None:
            self._task = asyncio.create_task(self._drain())

    async def _drain(self) -> None:
        try:
            while self._is_due and self._pending:
                batch = self._next_batch()
                try:
                    await self._commit(batch)
                except Exception as error:
                    # Fail the queued steps too, which would only meet the same outage later.
                    failed, self._pending = batch + self._pending, []
                    for _, future in failed:
                        resolve(future, error)
        finally:
            self._task = None

    def _next_batch(self) -> list[Pending]:
        by_game: dict[str, Pending] = {}
        later = []
        for pending in self._pending:
            game_id = pending[0].step.game_id
            if game_id in by_game or len(by_game) >= MAX_BATCH:
                later.append(pending)
            else:
                by_game[game_id] = pending
        self._pending, self._is_due = later, bool(later)
        # Sort by game, so that two servers' batches cannot deadlock.
        return [by_game[game_id] for game_id in sorted(by_game)]

    async def _commit(self, batch: list[Pending]) -> None:
        started = self._began_at = time.perf_counter()
        try:
            stored = await self._database.append([append for append, _ in batch])
        except (Unavailable, BadValue):
            for append, future in batch:
                resolve(future, await self._retry_alone(append))
            return
        for handler in self.after_commit:
            handler(time.perf_counter() - started)
        for append, future in batch:
            resolve(future, append.step.game_id in stored)

    async def _retry_alone(self, append: Append) -> bool | BadValue:
        """Retry one step of a failed batch, so that a bad row fails only its own game."""
        try:
            if await self._database.append([append]):
                return True
        except Conflict:
            return False
        except BadValue as error:
            return error
        # The batch may have committed with its answer lost, so check whose step is stored.
        step = append.step
        stored = partial(queries.steps_between, step.game_id, step.version - 1, step.version)
        return await self._database.read(stored) == [step]


def resolve(future: asyncio.Future[bool], result: bool | Exception) -> None:
    if future.done():
        return
    if isinstance(result, Exception):
        future.set_exception(result)
    else:
        future.set_result(result)
