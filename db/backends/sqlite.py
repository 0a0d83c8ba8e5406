"""SQLite: one thread writes and two read, each on a connection of its own."""

import asyncio
import sqlite3
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from sqlalchemy import (
    Connection,
    QueuePool,
    bindparam,
    create_engine,
    event,
    make_url,
    select,
)
from sqlalchemy.dialects import sqlite
from sqlalchemy.exc import DataError, DBAPIError, IntegrityError

from db.backends.base import Listener, T, Work
from db.errors import BadValue, Conflict, Unavailable, Unusable
from db.lock import FailFastLock
from db.rows import Append, GameHead, StepRow
from db.schema import games, steps

BUSY_SECONDS = 2
_READERS = 2

_PREVIOUS_AT = select(steps.c.at).where(
    steps.c.game_id == bindparam("previous_game_id"),
    steps.c.version == bindparam("previous_version"),
)
_ATTACHED = select(*(bindparam(name, type_=steps.c[name].type) for name in StepRow._fields)).where(
    _PREVIOUS_AT.scalar_subquery() == bindparam("previous_at")
)
# Compiled once and run on the driver's connection, since this is the path of every move.
_INSERT_STEP = str(
    sqlite.insert(steps)
    .from_select(StepRow._fields, _ATTACHED)
    .on_conflict_do_nothing()
    .compile(dialect=sqlite.dialect())
)
_UPDATE_HEAD = str(
    games.update()
    .where(games.c.id == bindparam("game_id"))
    .compile(dialect=sqlite.dialect(), column_keys=GameHead._fields)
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
        self._writes = FailFastLock()
        self._write_connection: Connection | None = None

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

    def listen(self, listener: Listener) -> None:
        """Do nothing: SQLite serves one process."""

    def request_yield(self, game_id: str) -> None:
        """Do nothing: SQLite serves one process."""

    async def close(self) -> None:
        if self._write_connection:
            await _on(self._writer, Connection.close, self._write_connection)
        self._writer.shutdown()
        self._readers.shutdown()
        self._engine.dispose()

    def _read(self, work: Work[T]) -> T:
        with self._engine.connect() as connection:
            return work(connection)

    def _write(self, work: Work[T]) -> T:
        connection = self._connection_for_writes()
        with connection.begin():
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            return work(connection)

    def _append(self, batch: Sequence[Append]) -> set[str]:
        driver: Any = self._connection_for_writes().connection.driver_connection
        stored = set()
        with driver:
            driver.execute("BEGIN IMMEDIATE")
            for step, previous_at, head in batch:
                previous = (step.game_id, step.version - 1, previous_at)
                if driver.execute(_INSERT_STEP, step + previous).rowcount:
                    stored.add(step.game_id)
                    if head:
                        driver.execute(_UPDATE_HEAD, (*head, step.game_id))
        return stored

    def _connection_for_writes(self) -> Connection:
        if self._write_connection is None or self._write_connection.invalidated:
            self._write_connection = self._engine.connect()
        return self._write_connection


async def _on(threads: ThreadPoolExecutor, function: Callable[[Any], T], argument: object) -> T:
    try:
        return await asyncio.get_running_loop().run_in_executor(threads, function, argument)
    except (IntegrityError, sqlite3.IntegrityError) as error:
        raise Conflict.from_driver(error) from None
    except (DataError, sqlite3.DataError, OverflowError, UnicodeEncodeError) as error:
        raise BadValue.from_driver(error) from None
    except (DBAPIError, sqlite3.Error) as error:
        raise Unavailable.from_driver(error) from None


def _configure(connection: sqlite3.Connection, _record: object) -> None:
    # The driver's own decoding reports damaged text as an outage, and quotes it.
    connection.text_factory = bytes.decode
    # FULL syncs the log at every commit, so an answered step survives a power cut too.
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
        connection.execute(f"PRAGMA {pragma}")
