"""An open database: its log, its secret and its clock."""

import time
from collections.abc import Callable
from functools import partial
from typing import Any

from db import commands, queries
from db.database import Database, T, backend_of
from db.postgres import Postgres
from db.sqlite import Sqlite
from db.writer import Writer


def connect(url: str) -> Database:
    """Nothing is opened until it is first used."""
    return Sqlite(url) if backend_of(url) == "sqlite" else Postgres(url)


class Store:
    def __init__(
        self,
        database: Database,
        on_commit: Callable[[float], None] = lambda seconds: None,
        wall_clock: Callable[[], float] = time.time,
    ) -> None:
        self.database = database
        self.secret = b""
        self._writer = Writer(database, on_commit)
        self.append = self._writer.append
        self._wall_clock = wall_clock
        self._offset = 0.0

    async def open(self) -> None:
        self.secret = await self.read(queries.secret)
        await self.set_clock()

    async def close(self) -> None:
        await self._writer.finish()
        await self.database.close()

    def now(self) -> int:
        """The database's time in milliseconds, so that servers agree whatever their own clocks."""
        return int((self._wall_clock() + self._offset) * 1000)

    async def set_clock(self) -> None:
        self._offset = await self.database.clock_offset()

    async def check(self) -> None:
        """Raises `Unavailable` unless the database takes a write."""
        await self.write(commands.touch, self.now())

    async def read(self, query: Callable[..., T], *arguments: Any) -> T:
        return await self.database.read(partial(query, *arguments))

    async def write(self, command: Callable[..., T], *arguments: Any) -> T:
        return await self.database.write(partial(command, *arguments))
