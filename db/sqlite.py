"""SQLite: one thread writes and two read, each on a connection of its own."""

import asyncio
import sqlite3
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from sqlalchemy import Connection, QueuePool, bindparam, create_engine, event, make_url
from sqlalchemy.dialects import sqlite
from sqlalchemy.exc import DBAPIError, IntegrityError

from db.database import Rejected, T, Unavailable, Unusable, Wake, Work
from db.rows import Append, Head
from db.schema import games, steps
from db.turns import Turns

BUSY_SECONDS = 2
_READERS = 2

# Compiled once and run on the driver's connection, since this is the path of every move.
_INSERT_STEP = str(sqlite.insert(steps).on_conflict_do_nothing().compile(dialect=sqlite.dialect()))
_UPDATE_HEAD = str(
    games.update()
    .where(games.c.id == bindparam("game_id"))
    .compile(dialect=sqlite.dialect(), column_keys=Head._fields)
)


class Sqlite:
    def __init__(self, url: str) -> None:
        parsed = make_url(url).set(drivername="sqlite")
        if parsed.database in (None, "", ":memory:"):
            raise Unusable("SQLite needs a file to keep games in, such as sqlite:///shortorder.db")
        self._engine = create_engine(
            parsed,
            poolclass=QueuePool,
            connect_args={"timeout": BUSY_SECONDS, "isolation_level": None},
        )
        event.listen(self._engine, "connect", _configure)
        self._readers = ThreadPoolExecutor(_READERS, "sqlite-reader")
        self._writer = ThreadPoolExecutor(1, "sqlite-writer")
        self._writes = Turns()
        self._held: Connection | None = None

    async def read(self, work: Work[T]) -> T:
        return await _on(self._readers, self._read, work)

    async def write(self, work: Work[T]) -> T:
        async with self._writes:
            return await _on(self._writer, self._write, work)

    async def migrate(self, work: Work[T]) -> T:
        return await self.write(work)

    async def append(self, batch: Sequence[Append]) -> set[str]:
        return await _on(self._writer, self._append, batch)

    async def clock_offset(self) -> float:
        return 0.0

    def listen(self, wake: Wake) -> None:
        """SQLite serves one process, so there is nobody to hear from."""

    def ask_way(self, game_id: str) -> None:
        """Nor anybody to ask."""

    async def close(self) -> None:
        if self._held:
            await _on(self._writer, Connection.close, self._held)
        self._writer.shutdown()
        self._readers.shutdown()
        self._engine.dispose()

    def _read(self, work: Work[T]) -> T:
        with self._engine.connect() as connection:
            return work(connection)

    def _write(self, work: Work[T]) -> T:
        connection = self._writing()
        with connection.begin():
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            return work(connection)

    def _append(self, batch: Sequence[Append]) -> set[str]:
        driver: Any = self._writing().connection.driver_connection
        won = set()
        with driver:
            driver.execute("BEGIN IMMEDIATE")
            for step, head in batch:
                if driver.execute(_INSERT_STEP, step).rowcount:
                    won.add(step.game_id)
                    if head:
                        driver.execute(_UPDATE_HEAD, (*head, step.game_id))
        return won

    def _writing(self) -> Connection:
        if self._held is None or self._held.invalidated:
            self._held = self._engine.connect()
        return self._held


async def _on(threads: ThreadPoolExecutor, function: Callable[[Any], T], argument: object) -> T:
    try:
        return await asyncio.get_running_loop().run_in_executor(threads, function, argument)
    except (IntegrityError, sqlite3.IntegrityError) as error:
        raise Rejected.because(error) from None
    except (DBAPIError, sqlite3.Error) as error:
        raise Unavailable.because(error) from None


def _configure(connection: sqlite3.Connection, _record: object) -> None:
    # The driver's own decoding reports damaged text as an outage, and quotes it.
    connection.text_factory = bytes.decode
    # FULL syncs the log at every commit, so an answered step survives a power cut too.
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
        connection.execute(f"PRAGMA {pragma}")
