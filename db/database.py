"""What the store needs of a database, and how one is chosen from a URL."""

from collections.abc import Callable, Sequence
from typing import Protocol, TypeVar

from sqlalchemy import Connection, Table, make_url
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import ArgumentError

from db.rows import Append

T = TypeVar("T")

Work = Callable[[Connection], T]
Wake = Callable[[str, int], None]
"""Told a game's id and a version that another server has written, or `WAY_WANTED`."""
WAY_WANTED = 0


class Unavailable(Exception):
    """The database did not answer. A write may or may not have been committed."""

    @classmethod
    def because(cls, error: BaseException) -> "Unavailable":
        # The driver's own words: SQLAlchemy's add the statement and its parameters.
        cause = getattr(error, "orig", None) or error
        cause = getattr(cause, "orig", None) or cause
        return cls(next(iter(str(cause).splitlines()), "") or type(cause).__name__)


class Rejected(Unavailable):
    """The database answered, and refused these rows: their game has been pruned, say."""


class Unusable(Exception):
    """The database cannot be served from, for a reason that fits on one line."""


class Database(Protocol):
    async def read(self, work: Work[T]) -> T: ...

    async def write(self, work: Work[T]) -> T:
        """In one transaction."""

    async def migrate(self, work: Work[T]) -> T:
        """In one transaction, while no other process migrates."""

    async def append(self, batch: Sequence[Append]) -> set[str]:
        """Commit at most one step of each game, and return the games whose step went in."""

    async def clock_offset(self) -> float:
        """Seconds by which the database's clock is ahead of this machine's."""

    def listen(self, wake: Wake) -> None: ...

    def ask_way(self, game_id: str) -> None:
        """Ask the other servers to hold their writes to a game for a moment."""

    async def close(self) -> None: ...


def insert_into(table: Table, connection: Connection) -> postgresql.Insert | sqlite.Insert:
    """An insert that can say what to do on a conflict."""
    return sqlite.insert(table) if connection.dialect.name == "sqlite" else postgresql.insert(table)


def backend_of(url: str) -> str:
    try:
        backend = make_url(url).get_backend_name()
    except (ArgumentError, ValueError):
        backend = ""
    if backend not in ("sqlite", "postgres", "postgresql"):
        raise Unusable(
            "give sqlite:///FILE or postgresql://USER:PASSWORD@HOST/NAME as the database"
        )
    return "sqlite" if backend == "sqlite" else "postgresql"


def without_password(url: str) -> str:
    return make_url(url).set(query={}).render_as_string(hide_password=True)
