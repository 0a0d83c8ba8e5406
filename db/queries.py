"""Reads. Each takes the connection last, so that `Store.read` can bind the other arguments."""

from collections.abc import Iterator, Sequence
from typing import Any

from sqlalchemy import Connection, bindparam, func, select

from db.rows import IMPORTING, GameHead, GameRow, LogState, StepRow
from db.schema import checkpoints, games, packs, secrets, steps

_IDS_PER_QUERY = 500

_LAST_VERSION = select(func.max(steps.c.version)).where(steps.c.game_id == games.c.id)
_THE_GAME = (games.c.id == bindparam("id"), games.c.status != IMPORTING)
_ITS_STEPS = select(steps).where(steps.c.game_id == bindparam("id"))

_GAME = select(*games.c[GameRow._fields]).where(*_THE_GAME)
_CACHED_AT = select(steps.c.at).where(
    steps.c.game_id == games.c.id, steps.c.version == bindparam("cached")
)
_LOG_STATE = select(
    _LAST_VERSION.scalar_subquery(),
    _CACHED_AT.scalar_subquery(),
    games.c.edits,
    games.c.rematch_id,
    *games.c[GameHead._fields],
).where(*_THE_GAME)
_VERSIONS = select(games.c.id, _LAST_VERSION.scalar_subquery(), games.c.edits).where(
    games.c.id.in_(bindparam("ids", expanding=True))
)
_STEPS_BETWEEN = _ITS_STEPS.where(
    steps.c.version > bindparam("after"), steps.c.version <= bindparam("through")
).order_by(steps.c.version)
_STEP_BY_KEY = _ITS_STEPS.where(steps.c.key_hash == bindparam("key"))


def in_batches(ids: Sequence[str]) -> Iterator[Sequence[str]]:
    """Split a list for `IN`, since a statement takes only so many parameters."""
    return (ids[start : start + _IDS_PER_QUERY] for start in range(0, len(ids), _IDS_PER_QUERY))


def secret(connection: Connection) -> bytes:
    query = select(secrets.c.value).where(secrets.c.name == "tokens")
    return bytes(connection.execute(query).scalar_one())


def game(game_id: str, connection: Connection) -> GameRow | None:
    row = connection.execute(_GAME, {"id": game_id}).first()
    return GameRow(*row) if row else None


def pack(pack_hash: str, connection: Connection) -> str:
    query = select(packs.c.content).where(packs.c.hash == pack_hash)
    return str(connection.execute(query).scalar_one())


def log_state(game_id: str, cached_version: int, connection: Connection) -> LogState | None:
    row: Any = connection.execute(_LOG_STATE, {"id": game_id, "cached": cached_version}).first()
    return LogState(row[0], row[1], row[2], row[3], GameHead(*row[4:])) if row else None


def versions(game_ids: Sequence[str], connection: Connection) -> dict[str, tuple[int, int]]:
    """Return each game's last version and its count of edits."""
    found: dict[str, tuple[int, int]] = {}
    for batch in in_batches(game_ids):
        rows: Any = connection.execute(_VERSIONS, {"ids": batch})
        found.update((game_id, (version, edits)) for game_id, version, edits in rows)
    return found


def steps_between(game_id: str, after: int, through: int, connection: Connection) -> list[StepRow]:
    rows = connection.execute(_STEPS_BETWEEN, {"id": game_id, "after": after, "through": through})
    return [StepRow(*row) for row in rows.all()]


def steps_caused_by(game_id: str, causes: Sequence[str], connection: Connection) -> list[StepRow]:
    query = _ITS_STEPS.where(steps.c.cause.in_(causes)).order_by(steps.c.version)
    return [StepRow(*row) for row in connection.execute(query, {"id": game_id})]


def table_steps(
    game_id: str, after: int, through: int, limit: int, connection: Connection
) -> list[StepRow]:
    """Read the first steps in a range that are not play: seating, chat, pauses and the like."""
    query = _STEPS_BETWEEN.where(steps.c.cause.in_(("table", "chat"))).limit(limit)
    rows = connection.execute(query, {"id": game_id, "after": after, "through": through})
    return [StepRow(*row) for row in rows]


def step_by_key(game_id: str, key_hash: bytes, connection: Connection) -> StepRow | None:
    row = connection.execute(_STEP_BY_KEY, {"id": game_id, "key": key_hash}).first()
    return StepRow(*row) if row else None


def checkpoint(game_id: str, through: int, code_hash: str, connection: Connection) -> bytes | None:
    query = (
        select(checkpoints.c.game)
        .where(checkpoints.c.game_id == game_id, checkpoints.c.version <= through)
        .where(checkpoints.c.code_hash == code_hash)
        .order_by(checkpoints.c.version.desc())
        .limit(1)
    )
    found: bytes | None = connection.scalar(query)
    return found


def due(by: int, limit: int, connection: Connection) -> list[str]:
    query = select(games.c.id).where(games.c.next_due_at <= by).order_by(games.c.next_due_at)
    return list(connection.scalars(query.limit(limit)))
