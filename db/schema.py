"""The tables. Times are milliseconds since 1970; JSON is kept as the text that was written."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    SmallInteger,
    Table,
    Text,
    text,
)

metadata = MetaData()

secrets = Table(
    "secrets",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", LargeBinary, nullable=False),
)

# Stored once, by hash, so that rebalancing a house pack never changes a stored game.
packs = Table(
    "packs",
    metadata,
    Column("hash", Text, primary_key=True),
    Column("content", Text, nullable=False),
)

games = Table(
    "games",
    metadata,
    Column("id", Text, primary_key=True),
    Column("ruleset", Text, nullable=False),
    Column("listed", Boolean, nullable=False),
    Column("created_at", BigInteger, nullable=False),
    Column("settings", Text, nullable=False),
    Column("pack_hash", Text, ForeignKey("packs.hash"), nullable=False),
    Column("rematch_id", Text),
    # The head: what lists, timers and tokens need. It changes in the transaction of a step.
    Column("status", Text, nullable=False),
    Column("next_due_at", BigInteger),
    Column("seats", Text, nullable=False),
    Column("token_hashes", Text, nullable=False),
)

# Append-only. The primary key is the concurrency control: one writer wins each version.
steps = Table(
    "steps",
    metadata,
    Column("game_id", Text, ForeignKey("games.id"), primary_key=True),
    Column("version", Integer, primary_key=True, autoincrement=False),
    Column("format", SmallInteger, nullable=False),
    Column("at", BigInteger, nullable=False),
    Column("now_ms", BigInteger, nullable=False),
    Column("cause", Text, nullable=False),
    Column("seat", SmallInteger),
    Column("action", Text),
    Column("events", Text, nullable=False),
    Column("key_hash", LargeBinary),
    Column("body_hash", LargeBinary),
)

# A cache of folded games, never the record: any row may be deleted at any time.
checkpoints = Table(
    "checkpoints",
    metadata,
    Column("game_id", Text, ForeignKey("games.id"), primary_key=True),
    Column("version", Integer, primary_key=True, autoincrement=False),
    Column("code_hash", Text, nullable=False),
    Column("game", LargeBinary, nullable=False),
)


def _partial(name: str, table: Table, *columns: str, where: str, unique: bool = False) -> Index:
    indexed = (table.c[column] for column in columns)
    return Index(
        name, *indexed, unique=unique, sqlite_where=text(where), postgresql_where=text(where)
    )


# A repeated idempotency key collides here, so a first use needs no look-up.
_partial("steps_by_key", steps, "game_id", "key_hash", where="key_hash IS NOT NULL", unique=True)
_partial("games_due", games, "next_due_at", where="next_due_at IS NOT NULL")
_partial("games_listed", games, "created_at", "id", where="listed")
_partial("games_listed_by_status", games, "status", "created_at", "id", where="listed")
_partial("games_listed_by_ruleset", games, "ruleset", "created_at", "id", where="listed")
_partial("games_listed_by_both", games, "ruleset", "status", "created_at", "id", where="listed")
