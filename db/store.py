"""An open database, with its token secret and its clock."""

import time
from collections.abc import Callable
from functools import partial
from typing import Any

from db import commands, queries
from db.backends.base import Database, T
from db.checker import Checker
from db.errors import Unavailable
from db.writer import Writer


class Store:
    def __init__(self, database: Database, wall_clock: Callable[[], float] = time.time) -> None:
        self.database = database
        self.writer = Writer(database)
        self.checker = Checker(database)
        self._wall_clock = wall_clock
        self._offset = 0.0
        self._secret = b""

    async def open(self) -> None:
        self._secret = await self.read(queries.secret)
        await self.sync_clock()

    async def close(self) -> None:
        await self.writer.flush()
        await self.checker.flush()
        await self.database.close()

    @property
    def secret(self) -> bytes:
        """The key that ids and tokens are derived from."""
        if not self._secret:
            raise Unavailable("the store is not open")
        return self._secret

    def now(self) -> int:
        """Return the database's time in milliseconds, so that all servers agree on it."""
        return int((self._wall_clock() + self._offset) * 1000)

    async def sync_clock(self) -> None:
        self._offset = await self.database.clock_offset()

    async def check(self) -> None:
        """Raise `Unavailable` unless the database takes a write."""
        await self.write(commands.touch, self.now())

    async def read(self, query: Callable[..., T], *arguments: Any) -> T:
        return await self.database.read(partial(query, *arguments))

    async def write(self, command: Callable[..., T], *arguments: Any) -> T:
        return await self.database.write(partial(command, *arguments))
