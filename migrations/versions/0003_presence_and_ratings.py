"""Presence, the servers' heartbeat and outages, and ratings."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("games", sa.Column("rated_position", sa.BigInteger))
    op.create_table(
        "presence",
        sa.Column("game_id", sa.Text, primary_key=True),
        sa.Column("seat", sa.SmallInteger, primary_key=True, autoincrement=False),
        sa.Column("seen_at", sa.BigInteger, nullable=False),
        sa.Column("may_pause", sa.Boolean, nullable=False),
    )
    op.create_table(
        "outages",
        sa.Column("ended_at", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("began_at", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "ratings",
        sa.Column("player_id", sa.Text, sa.ForeignKey("players.id"), primary_key=True),
        sa.Column("ruleset", sa.Text, primary_key=True),
        sa.Column("league", sa.Text, primary_key=True),
        sa.Column("played", sa.Integer, nullable=False),
        sa.Column("won", sa.Integer, nullable=False),
        sa.Column("rating", sa.Double, nullable=False),
        sa.Column("mu", sa.Double, nullable=False),
        sa.Column("sigma", sa.Double, nullable=False),
    )
    op.execute("INSERT INTO cursors (name, position) VALUES ('heartbeat', 0), ('ratings', 0)")

    only = sa.text("may_pause")
    op.create_index(
        "presence_may_pause", "presence", ["may_pause"], sqlite_where=only, postgresql_where=only
    )
    op.create_index("standings", "ratings", ["ruleset", "league", "rating", "player_id"])
