"""Open connections to Postgres, directly or through a pooler such as PgBouncer.

A pooler may give each transaction a different session, and lends that session to other clients.
So behind one nothing may outlive a transaction: no setting, prepared statement or LISTEN.
"""

from typing import Any, TypeAlias

import asyncpg

from db.conninfo import ENCODING_ADVICE, parse_conninfo
from db.errors import Unavailable, Unusable

CONNECT_SECONDS = 3
ANSWER_SECONDS = 5
CONNECTION_ERRORS = (
    asyncpg.PostgresError,
    asyncpg.InterfaceError,
    asyncpg.InternalClientError,
    OSError,
)
_OLDEST_VERSION = 12
"""The first with `plan_cache_mode`."""

Connection: TypeAlias = "asyncpg.Connection[Any]"

# Make commits durable, whatever the database's default. And a server that vanishes in a
# transaction must not keep its locks.
_SETTINGS = (
    "SELECT CASE current_setting('synchronous_commit')"
    " WHEN 'off' THEN set_config('synchronous_commit', 'on', {local}) END,"
    f" set_config('idle_in_transaction_session_timeout', '{2 * ANSWER_SECONDS}s', {{local}})"
)
TRANSACTION_SETTINGS = _SETTINGS.format(local="true")

# Plan it once, with indexes. A scan that suits an empty table would be kept as the table grew.
_ONE_GOOD_PLAN = "SET plan_cache_mode = force_generic_plan; SET enable_seqscan = off; SET jit = off"


class Connector:
    def __init__(self, url: str) -> None:
        self._conninfo = parse_conninfo(url)
        self.pooled = bool(self._conninfo.pooled)
        """Known once a connection has been made."""

    async def connect(self) -> Connection:
        if self.pooled:
            return await self._open(statement_cache_size=0)
        connection = await self._open()
        try:
            if self._conninfo.pooled is not None or await _is_direct(connection):
                await connection.execute(_SETTINGS.format(local="false"), timeout=ANSWER_SECONDS)
                return connection
        except BaseException:
            connection.terminate()
            raise
        connection.terminate()
        self.pooled = True
        return await self.connect()

    async def connect_for_batches(self) -> Connection:
        """Open a connection for `fetch_batch`."""
        connection = await self.connect()
        if not self.pooled:
            await connection.execute(_ONE_GOOD_PLAN, timeout=ANSWER_SECONDS)
        return connection

    async def fetch_batch(
        self, connection: Connection, statement: tuple[Any, ...]
    ) -> list[asyncpg.Record]:
        """Run and commit SQL with its arguments. After a failure, discard the connection."""
        if not self.pooled:
            return await connection.fetch(*statement, timeout=ANSWER_SECONDS)
        await connection.execute(f"BEGIN; {TRANSACTION_SETTINGS}", timeout=ANSWER_SECONDS)
        rows = await connection.fetch(*statement, timeout=ANSWER_SECONDS)
        await connection.execute("COMMIT", timeout=ANSWER_SECONDS)
        return rows

    def warnings(self) -> list[str]:
        found = [
            f"{keyword} is not enforced, since the driver lacks it; to be sure of the server,"
            " set sslmode=verify-full"
            for keyword in self._conninfo.unenforced()
        ]
        if self.pooled and self._conninfo.pooled is None:
            found.append(
                "the database is behind a pooler, so servers poll for each other's steps; add"
                " pgbouncer=true to its URL to accept that, or pgbouncer=false in session mode"
            )
        return found

    async def _open(self, **options: Any) -> Connection:
        seconds = self._conninfo.connect_seconds or CONNECT_SECONDS
        try:
            connection: Connection = await asyncpg.connect(
                **self._conninfo.driver_arguments(), timeout=seconds, **options
            )
        except (*CONNECTION_ERRORS, ValueError) as error:
            if not self._conninfo.ambiguous:
                raise
            # The driver's message may quote the host or the name, and so part of the password.
            raise Unavailable(f"{type(error).__name__}; {ENCODING_ADVICE}") from None
        if (version := connection.get_server_version().major) < _OLDEST_VERSION:
            connection.terminate()
            raise Unusable(f"this is Postgres {version}; upgrade it to {_OLDEST_VERSION} or later")
        return connection


async def _is_direct(connection: Connection) -> bool:
    """A pooler greets its client with a made-up process id, having no one session to name."""
    # With no arguments this is a simple query, which prepares nothing.
    same = f"SELECT WHERE pg_backend_pid() = {connection.get_server_pid()}"
    return await connection.execute(same, timeout=ANSWER_SECONDS) == "SELECT 1"
