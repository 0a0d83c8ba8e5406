"""Writes for imports and rematches. Each can be repeated, by any server, to no further effect."""

from collections.abc import Sequence

from sqlalchemy import Connection, func, select

from db import commands
from db.database import insert_into
from db.rows import IMPORTING, Charter, Head, Pack, StepRow
from db.schema import games, steps


def begin_import(
    charter: Charter, pack: Pack, head: Head, first: StepRow, connection: Connection
) -> bool:
    """False if the id is taken by the import of another body."""
    commands.create(charter, pack, head._replace(status=IMPORTING), first, connection)
    # An import that is taken up again is not abandoned, whatever its age.
    unfinished = (games.c.id == charter.id, games.c.status == IMPORTING)
    connection.execute(games.update().where(*unfinished).values(created_at=charter.created_at))
    its_first = (steps.c.game_id == charter.id, steps.c.version == 1)
    return bool(connection.scalar(select(steps.c.body_hash).where(*its_first)) == first.body_hash)


def copy_steps(rows: Sequence[StepRow], connection: Connection) -> None:
    insert = insert_into(steps, connection).on_conflict_do_nothing()
    connection.execute(insert, [row._asdict() for row in rows])


def finish_import(game_id: str, version: int, connection: Connection) -> bool:
    """Let readers see the game, if all its steps are in. False if this call changed nothing."""
    copied = select(func.count()).where(steps.c.game_id == game_id).scalar_subquery()
    whole = (games.c.id == game_id, games.c.status == IMPORTING, copied == version)
    return bool(connection.execute(games.update().where(*whole).values(status="finished")).rowcount)


def name_rematch(game_id: str, rematch_id: str, connection: Connection) -> None:
    connection.execute(games.update().where(games.c.id == game_id).values(rematch_id=rematch_id))
