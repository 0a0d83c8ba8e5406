"""The step log, its games, their packs and checkpoints, and the secret behind tokens."""

from secrets import token_bytes

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    secrets = op.create_table(
        "secrets",
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("value", sa.LargeBinary, nullable=False),
    )
    op.bulk_insert(secrets, [{"name": "tokens", "value": token_bytes(32)}])
    op.create_table(
        "packs",
        sa.Column("hash", sa.Text, primary_key=True),
        sa.Column("content", sa.Text, nullable=False),
    )
    op.create_table(
        "games",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("ruleset", sa.Text, nullable=False),
        sa.Column("listed", sa.Boolean, nullable=False),
        sa.Column("created_at", sa.BigInteger, nullable=False),
        sa.Column("settings", sa.Text, nullable=False),
        sa.Column("pack_hash", sa.Text, sa.ForeignKey("packs.hash"), nullable=False),
        sa.Column("rematch_id", sa.Text),
        sa.Column("status", sa.Text, nullable=False),
        sa.Column("next_due_at", sa.BigInteger),
        sa.Column("seats", sa.Text, nullable=False),
        sa.Column("token_hashes", sa.Text, nullable=False),
    )
    op.create_table(
        "steps",
        sa.Column("game_id", sa.Text, sa.ForeignKey("games.id"), primary_key=True),
        sa.Column("version", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("format", sa.SmallInteger, nullable=False),
        sa.Column("at", sa.BigInteger, nullable=False),
        sa.Column("now_ms", sa.BigInteger, nullable=False),
        sa.Column("cause", sa.Text, nullable=False),
        sa.Column("seat", sa.SmallInteger),
        sa.Column("action", sa.Text),
        sa.Column("events", sa.Text, nullable=False),
        sa.Column("key_hash", sa.LargeBinary),
        sa.Column("body_hash", sa.LargeBinary),
    )
    op.create_table(
        "checkpoints",
        sa.Column("game_id", sa.Text, sa.ForeignKey("games.id"), primary_key=True),
        sa.Column("version", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("code_hash", sa.Text, nullable=False),
        sa.Column("game", sa.LargeBinary, nullable=False),
    )
    _index("steps_by_key", "steps", ["game_id", "key_hash"], "key_hash IS NOT NULL", unique=True)
    _index("games_due", "games", ["next_due_at"], "next_due_at IS NOT NULL")
    _index("games_listed", "games", ["created_at", "id"], "listed")
    _index("games_listed_by_status", "games", ["status", "created_at", "id"], "listed")
    _index("games_listed_by_ruleset", "games", ["ruleset", "created_at", "id"], "listed")
    _index("games_listed_by_both", "games", ["ruleset", "status", "created_at", "id"], "listed")


def _index(name: str, table: str, columns: list[str], where: str, unique: bool = False) -> None:
    only = sa.text(where)
    op.create_index(name, table, columns, unique=unique, sqlite_where=only, postgresql_where=only)
