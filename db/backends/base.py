"""What the store needs from a database engine."""

from collections.abc import Callable, Sequence
from typing import Protocol, TypeVar

from sqlalchemy import Connection, Table
from sqlalchemy.dialects import postgresql, sqlite

from db.rows import Append

T = TypeVar("T")

Work = Callable[[Connection], T]
Listener = Callable[[str, int], None]
"""Called with a game's id and the version that another server wrote, or `YIELD_REQUEST`."""
YIELD_REQUEST = 0


class Database(Protocol):
    async def read(self, work: Work[T]) -> T: ...

    async def write(self, work: Work[T]) -> T:
        """Run the work in one transaction."""

    async def migrate(self, work: Work[T]) -> T:
        """Run the work in one transaction, while no other process migrates."""

    async def append(self, batch: Sequence[Append]) -> set[str]:
        """Commit at most one step of each game. Return the games whose step was stored."""

    async def clock_offset(self) -> float:
        """Measure how many seconds the database's clock is ahead of this machine's."""

    def listen(self, listener: Listener) -> None:
        """Start passing on what other servers announce."""

    def request_yield(self, game_id: str) -> None:
        """Ask the other servers to pause their writes to a game."""

    async def close(self) -> None: ...


def insert_into(table: Table, connection: Connection) -> postgresql.Insert | sqlite.Insert:
    """Build an insert that supports ON CONFLICT on this connection's engine."""
    return sqlite.insert(table) if connection.dialect.name == "sqlite" else postgresql.insert(table)
