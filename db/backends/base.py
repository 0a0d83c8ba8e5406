"""What the store needs from a database engine."""

from collections.abc import Callable, Sequence
from typing import Protocol, TypeVar

from sqlalchemy import Connection, Table
from sqlalchemy.dialects import postgresql, sqlite

from db.rows import Append
from db.schema import seats

T = TypeVar("T")
Insert = TypeVar("Insert", postgresql.Insert, sqlite.Insert)

Work = Callable[[Connection], T]
Listener = Callable[[str, int], None]
"""Called with what another server announces: usually a game's id and the version that it wrote."""
YIELD_REQUEST = 0
"""In place of a version: please pause your writes to this game."""
EDITED = -1
"""In place of a version: this game's log has been edited or deleted."""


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

    def announce(self, subject: str, value: int) -> None:
        """Tell the other servers' listeners. Delivery is not guaranteed."""

    async def close(self) -> None: ...


def insert_into(table: Table, connection: Connection) -> postgresql.Insert | sqlite.Insert:
    """Build an insert that supports ON CONFLICT on this connection's engine."""
    return sqlite.insert(table) if connection.dialect.name == "sqlite" else postgresql.insert(table)


def upsert_seats(insert: Insert) -> Insert:
    changing = {name: insert.excluded[name] for name in ("seat", "role", "invited_by", "status")}
    return insert.on_conflict_do_update(index_elements=seats.primary_key, set_=changing)
