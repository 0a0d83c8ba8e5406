"""The notification outbox, and its readers' cursors.

A notification is inserted with its step, and has no position yet. Commits can land in any order, so
a position drawn at that time would let a reader skip a row that commits late. Instead
`assign_positions` numbers the committed rows afterwards, under one lock.
"""

from collections.abc import Sequence
from functools import cache
from typing import Any

from sqlalchemy import BigInteger, Connection, Update, bindparam, case, exists, func, or_, select

from db.rows import NotificationRow
from db.schema import cursors, notifications

ROWS_PER_PASS = 5000

_PENDING = notifications.c.position.is_(None)
_NUMBERED = notifications.c.position.is_not(None)
_LAST_POSITION = select(cursors.c.position).where(cursors.c.name == "outbox")
_SET_LAST_POSITION = cursors.update().where(cursors.c.name == "outbox")
_ANY_PENDING = select(exists().where(_PENDING))


def has_pending(player_id: str | None, connection: Connection) -> bool:
    if player_id is None:
        return bool(connection.scalar(_ANY_PENDING))
    theirs = exists().where(_PENDING, notifications.c.player_id == player_id)
    return bool(connection.scalar(select(theirs)))


def lock(connection: Connection) -> int:
    """Hold off `assign_positions` until this transaction ends. Return the last position."""
    return int(connection.execute(_LAST_POSITION.with_for_update()).scalar_one())


def assign_positions(connection: Connection) -> int:
    """Number the oldest pending rows, and return how many there were."""
    last = lock(connection)
    count = connection.execute(_numbering(ROWS_PER_PASS), {"last": last}).rowcount
    connection.execute(_SET_LAST_POSITION, {"position": last + count})
    return count


@cache
def _numbering(limit: int) -> Update:
    key = list(notifications.primary_key)
    oldest = select(notifications.c.at, *key).where(_PENDING).order_by(notifications.c.at, *key)
    batch = oldest.limit(limit).subquery()
    ranked = select(batch, func.row_number().over(order_by=list(batch.c)).label("rank")).subquery()
    return (
        notifications.update()
        .where(_PENDING, *(column == ranked.c[column.name] for column in key))
        .values(position=ranked.c.rank + bindparam("last", type_=BigInteger))
    )


def last_position(connection: Connection) -> int:
    return int(connection.execute(_LAST_POSITION).scalar_one())


def page(
    player_id: str | None, after: int, limit: int, connection: Connection
) -> list[tuple[int, NotificationRow]]:
    """Read one player's notifications, or everybody's, each with its position."""
    query = select(notifications.c.position, *notifications.c[NotificationRow._fields])
    query = query.where(_NUMBERED, notifications.c.position > after)
    if player_id:
        query = query.where(notifications.c.player_id == player_id)
    rows: Any = connection.execute(query.order_by(notifications.c.position).limit(limit))
    return [(row[0], NotificationRow._make(row[1:])) for row in rows]


def players_after(position: int, connection: Connection) -> Sequence[str]:
    query = select(notifications.c.player_id).where(_NUMBERED, notifications.c.position > position)
    return connection.scalars(query.distinct()).all()


def lease(
    name: str, owner: str, reached: int, now: int, until: int, connection: Connection
) -> int | None:
    """Take or renew the lease on a reader's cursor, and move it up to the position reached.

    Return the cursor's position, or None if another server holds the lease.
    """
    free = or_(cursors.c.owner.is_(None), cursors.c.owner == owner, cursors.c.leased_until < now)
    furthest = case((cursors.c.position < reached, reached), else_=cursors.c.position)
    take = cursors.update().where(cursors.c.name == name, free)
    position: int | None = connection.scalar(
        take.values(owner=owner, leased_until=until, position=furthest).returning(
            cursors.c.position
        )
    )
    return position


def backlog(name: str, connection: Connection) -> int:
    """Count the positions that a reader has yet to pass."""
    position = connection.execute(select(cursors.c.position).where(cursors.c.name == name))
    return last_position(connection) - int(position.scalar_one())
