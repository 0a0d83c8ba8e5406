"""Postgres: a pool for reads and creations, and one dedicated connection that appends steps."""

import asyncio
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import asyncpg
from sqlalchemy import ARRAY, BigInteger, Boolean, bindparam, cast, func, literal_column, select
from sqlalchemy.dialects import postgresql
from sqlalchemy.dialects.postgresql.asyncpg import PGDialect_asyncpg
from sqlalchemy.exc import DBAPIError, IntegrityError
from sqlalchemy.exc import TimeoutError as PoolTimeout
from sqlalchemy.ext.asyncio import create_async_engine

from db.backends.base import YIELD_REQUEST, Listener, T, Work
from db.backends.notify import CONNECTION_ERRORS, Notifier
from db.errors import BadValue, Conflict, Unavailable
from db.rows import Append, GameHead, StepRow
from db.schema import games, steps

POOL_SIZE = 8
CONNECT_SECONDS = 3
ANSWER_SECONDS = 5
_MIGRATION_LOCK = 0x53686F72744F7264
_BAD_VALUE_STATES = ("22", "54")
"""The SQLSTATE classes for a data exception and for a value past a built-in limit."""


def _append_statement() -> str:
    """Build the statement that appends a whole batch in one round trip and one commit.

    Its parameters are arrays: a step's fields, `previous_at`, `new_head`, then a head's fields.
    """
    kinds = {
        **{name: steps.c[name].type for name in StepRow._fields},
        "previous_at": BigInteger(),
        "new_head": Boolean(),
        **{name: games.c[name].type for name in GameHead._fields},
    }
    arrays = (cast(bindparam(f"all_{name}"), ARRAY(kind)) for name, kind in kinds.items())
    batch = select(func.unnest(*arrays).table_valued(*kinds).render_derived()).cte("batch")
    previous_at = select(steps.c.at).where(
        steps.c.game_id == batch.c.game_id, steps.c.version == batch.c.version - literal_column("1")
    )
    attached = select(*batch.c[StepRow._fields]).where(
        batch.c.previous_at == previous_at.scalar_subquery()
    )
    stored = (
        postgresql.insert(steps)
        .from_select(StepRow._fields, attached)
        .on_conflict_do_nothing()
        .returning(steps.c.game_id)
        .cte("stored")
    )
    heads = (
        games.update()
        .where(
            batch.c.new_head, batch.c.game_id == stored.c.game_id, games.c.id == stored.c.game_id
        )
        .values({name: batch.c[name] for name in GameHead._fields})
        .cte("heads")
    )
    dialect = PGDialect_asyncpg(paramstyle="numeric_dollar")  # type: ignore[no-untyped-call]
    return str(select(stored.c.game_id).add_cte(heads).compile(dialect=dialect))


# Compiled once and run on the driver's connection, since this is the path of every move.
_APPEND = _append_statement()
# Plan it once, with indexes. A scan that suits an empty table would be kept as the table grew.
_ONE_GOOD_PLAN = "SET plan_cache_mode = force_generic_plan; SET enable_seqscan = off; SET jit = off"
_SAME_HEAD = (False, *(None for _ in GameHead._fields))


class Postgres:
    def __init__(self, url: str) -> None:
        # asyncpg reads libpq's URL options, such as sslmode, which SQLAlchemy would not pass on.
        self._dsn = f"postgresql://{url.partition('://')[2]}"
        self._engine = create_async_engine(
            "postgresql+asyncpg://",
            async_creator=self._connect,
            pool_size=POOL_SIZE,
            max_overflow=0,
            pool_timeout=ANSWER_SECONDS,
            isolation_level="AUTOCOMMIT",
        )
        self._append_connection: asyncpg.Connection[Any] | None = None
        self._notifier = Notifier(self._connect)

    async def read(self, work: Work[T]) -> T:
        with _translated():
            try:
                return await self._read(work)
            except DBAPIError as error:
                # The pool's connections died while idle, and it has now dropped them all.
                if not error.connection_invalidated:
                    raise
                return await self._read(work)

    async def write(self, work: Work[T]) -> T:
        with _translated():
            async with asyncio.timeout(2 * ANSWER_SECONDS):
                return await self._transact(work)

    async def migrate(self, work: Work[T]) -> T:
        def alone(connection: Any) -> T:
            connection.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
            return work(connection)

        with _translated():
            return await self._transact(alone)

    async def append(self, batch: Sequence[Append]) -> set[str]:
        rows = [
            (*step, previous_at, *((True, *head) if head else _SAME_HEAD))
            for step, previous_at, head in batch
        ]
        with _translated():
            if self._append_connection is None or self._append_connection.is_closed():
                self._append_connection = await self._connect()
                await self._append_connection.execute(_ONE_GOOD_PLAN, timeout=ANSWER_SECONDS)
            try:
                columns = zip(*rows, strict=True)
                answer = await self._append_connection.fetch(
                    _APPEND, *columns, timeout=ANSWER_SECONDS
                )
            except BaseException:
                self._append_connection.terminate()
                raise
        stored = {row[0] for row in answer}
        self._notifier.announce((s.game_id, s.version) for s, _, _ in batch if s.game_id in stored)
        return stored

    async def clock_offset(self) -> float:
        def measure(connection: Any) -> tuple[float, float]:
            sent = time.time()
            there = connection.scalar(select(func.clock_timestamp())).timestamp()
            back = time.time()
            return back - sent, there - (sent + back) / 2

        # The quickest round trip gives the truest reading.
        return await self.read(lambda connection: min(measure(connection) for _ in range(5))[1])

    def listen(self, listener: Listener) -> None:
        self._notifier.start(listener)

    def request_yield(self, game_id: str) -> None:
        self._notifier.announce([(game_id, YIELD_REQUEST)])

    async def close(self) -> None:
        await self._notifier.stop()
        if self._append_connection:
            self._append_connection.terminate()
        await self._engine.dispose()

    async def _read(self, work: Work[T]) -> T:
        async with asyncio.timeout(ANSWER_SECONDS), self._engine.connect() as connection:
            return await connection.run_sync(work)

    async def _transact(self, work: Work[T]) -> T:
        async with self._engine.connect() as connection:
            await connection.execution_options(isolation_level="READ COMMITTED")
            async with connection.begin():
                return await connection.run_sync(work)

    async def _connect(self) -> "asyncpg.Connection[Any]":
        connection = await asyncpg.connect(self._dsn, timeout=CONNECT_SECONDS)
        # Make commits durable, whatever the database's default.
        await connection.execute(
            "SELECT set_config('synchronous_commit', 'on', false)"
            " WHERE current_setting('synchronous_commit') = 'off'"
        )
        return connection


@contextmanager
def _translated() -> Iterator[None]:
    try:
        yield
    except (IntegrityError, asyncpg.IntegrityConstraintViolationError) as error:
        raise Conflict.from_driver(error) from None
    except (DBAPIError, PoolTimeout, *CONNECTION_ERRORS) as error:
        sqlstate = getattr(getattr(error, "orig", error), "sqlstate", None) or ""
        kind = BadValue if sqlstate.startswith(_BAD_VALUE_STATES) else Unavailable
        raise kind.from_driver(error) from None
