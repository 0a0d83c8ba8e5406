"""Group commit: whatever waits while one transaction commits goes into the next."""

import asyncio
import time
from collections.abc import Callable
from functools import partial

from db import queries
from db.database import Database, Rejected, Unavailable
from db.rows import Append

MAX_BATCH = 500

Waiting = tuple[Append, asyncio.Future[bool]]


class Writer:
    def __init__(self, database: Database, on_commit: Callable[[float], None]) -> None:
        self._database = database
        self._on_commit = on_commit
        self._waiting: list[Waiting] = []
        self._task: asyncio.Task[None] | None = None

    def append(self, append: Append) -> asyncio.Future[bool]:
        """True once durable; False if its version or its key was taken, or its game is gone."""
        future: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        self._waiting.append((append, future))
        if self._task is None:
            self._task = asyncio.create_task(self._drain())
        return future

    async def finish(self) -> None:
        if self._task:
            await self._task

    async def _drain(self) -> None:
        try:
            while self._waiting:
                batch = self._next_batch()
                try:
                    await self._commit(batch)
                except Exception as error:
                    # Those still waiting would only meet the same failure, later.
                    failed, self._waiting = batch + self._waiting, []
                    for _, future in failed:
                        if not future.done():
                            future.set_exception(error)
        finally:
            self._task = None

    def _next_batch(self) -> list[Waiting]:
        by_game: dict[str, Waiting] = {}
        later = []
        for waiting in self._waiting:
            game_id = waiting[0].step.game_id
            if game_id in by_game or len(by_game) >= MAX_BATCH:
                later.append(waiting)
            else:
                by_game[game_id] = waiting
        self._waiting = later
        # In one order everywhere, so that two servers' batches cannot deadlock.
        return [by_game[game_id] for game_id in sorted(by_game)]

    async def _commit(self, batch: list[Waiting]) -> None:
        started = time.perf_counter()
        try:
            won = await self._database.append([append for append, _ in batch])
        except Unavailable:
            for append, future in batch:
                _answer(future, await self._retry_alone(append))
            return
        self._on_commit(time.perf_counter() - started)
        for append, future in batch:
            _answer(future, append.step.game_id in won)

    async def _retry_alone(self, append: Append) -> bool:
        try:
            if await self._database.append([append]):
                return True
        except Rejected:
            return False
        # The first commit may have gone through with its answer lost, so see whose step is there.
        step = append.step
        look = partial(queries.steps_between, step.game_id, step.version - 1, step.version)
        return await self._database.read(look) == [step]


def _answer(future: asyncio.Future[bool], won: bool) -> None:
    if not future.done():
        future.set_result(won)
