"""Players, their tokens and seats, and the notification outbox. No stored row is rewritten."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("games", sa.Column("edits", sa.Integer, nullable=False, server_default="0"))
    op.add_column("games", sa.Column("reserved", sa.Text, nullable=False, server_default="[]"))
    op.add_column("steps", sa.Column("waiting", sa.BigInteger))
    op.create_table(
        "players",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("created_at", sa.BigInteger, nullable=False),
        sa.Column("erased_at", sa.BigInteger),
    )
    op.create_table(
        "player_tokens",
        sa.Column("hash", sa.Text, primary_key=True),
        sa.Column("player_id", sa.Text, sa.ForeignKey("players.id"), nullable=False),
        sa.Column("body_hash", sa.LargeBinary),
        sa.Column("revoked_at", sa.BigInteger),
    )
    op.create_table(
        "seats",
        sa.Column("game_id", sa.Text, sa.ForeignKey("games.id"), primary_key=True),
        sa.Column("player_id", sa.Text, sa.ForeignKey("players.id"), primary_key=True),
        sa.Column("seat", sa.SmallInteger),
        sa.Column("role", sa.Text, nullable=False),
        sa.Column("invited_by", sa.Text),
        sa.Column("status", sa.Text, nullable=False),
        sa.Column("created_at", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "notifications",
        sa.Column("game_id", sa.Text, primary_key=True),
        sa.Column("version", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("number", sa.SmallInteger, primary_key=True, autoincrement=False),
        sa.Column("type", sa.Text, nullable=False),
        sa.Column("at", sa.BigInteger, nullable=False),
        sa.Column("player_id", sa.Text, nullable=False),
        sa.Column("ruleset", sa.Text, nullable=False),
        sa.Column("seat", sa.SmallInteger, nullable=False),
        sa.Column("detail", sa.Text),
        sa.Column("position", sa.BigInteger),
    )
    cursors = op.create_table(
        "cursors",
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("position", sa.BigInteger, nullable=False),
        sa.Column("owner", sa.Text),
        sa.Column("leased_until", sa.BigInteger),
    )
    op.bulk_insert(cursors, [{"name": name, "position": 0} for name in ("outbox", "webhook")])

    op.create_index("games_by_age", "games", ["created_at", "id"])
    op.create_index("tokens_by_player", "player_tokens", ["player_id", "revoked_at"])
    op.create_index("seats_by_player", "seats", ["player_id", "created_at", "game_id"])
    op.create_index("seats_by_status", "seats", ["player_id", "status", "created_at", "game_id"])
    _partial("players_erased", "players", ["erased_at"], "erased_at IS NOT NULL")
    _partial("notifications_pending", "notifications", ["at"], "position IS NULL")
    _partial("notifications_in_order", "notifications", ["position"], "position IS NOT NULL")
    _partial(
        "notifications_by_player",
        "notifications",
        ["player_id", "position"],
        "position IS NOT NULL",
    )


def _partial(name: str, table: str, columns: list[str], where: str) -> None:
    only = sa.text(where)
    op.create_index(name, table, columns, sqlite_where=only, postgresql_where=only)
