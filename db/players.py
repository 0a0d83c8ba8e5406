"""Players, their tokens and their invitations."""

from collections.abc import Sequence
from typing import Any, Literal

from sqlalchemy import Connection, bindparam, func, select

from db.backends.base import insert_into
from db.queries import in_batches
from db.rows import PlayerRow, SeatRow, TokenRow
from db.schema import player_tokens, players, seats
from domain.errors import Refused
from domain.table.refusals import TableRefusal

MAX_TOKENS = 50
MAX_INVITATIONS = 200
MAX_INVITATIONS_FROM_ONE = 50
"""Creators who are not players count as one. So no one sender can use up a player's allowance."""

_PRESENT = players.c.erased_at.is_(None)
_LIVE = player_tokens.c.revoked_at.is_(None)
_OWNER = select(player_tokens.c.player_id).where(player_tokens.c.hash == bindparam("hash"), _LIVE)
_PLAYERS = select(*players.c[PlayerRow._fields]).where(
    players.c.id.in_(bindparam("ids", expanding=True)), _PRESENT
)


def find(player_ids: Sequence[str], connection: Connection) -> dict[str, PlayerRow]:
    rows = connection.execute(_PLAYERS, {"ids": player_ids})
    return {row.id: row for row in map(PlayerRow._make, rows)}


def owner_of(token_hash: str, connection: Connection) -> str | None:
    """Return the id of the player whose live token this is."""
    owner: str | None = connection.scalar(_OWNER, {"hash": token_hash})
    return owner


def live_tokens(hashes: Sequence[str], connection: Connection) -> set[str]:
    live: set[str] = set()
    for batch in in_batches(hashes):
        query = select(player_tokens.c.hash).where(player_tokens.c.hash.in_(batch), _LIVE)
        live.update(connection.scalars(query))
    return live


def token(token_hash: str, connection: Connection) -> TokenRow | None:
    """Find a token, live or revoked."""
    query = select(*player_tokens.c[TokenRow._fields]).where(player_tokens.c.hash == token_hash)
    row = connection.execute(query).first()
    return TokenRow._make(row) if row else None


def create(player: PlayerRow, first_token: TokenRow, connection: Connection) -> bool:
    """Return False if the id or the token is taken, as both are on a retry."""
    insert = insert_into(players, connection).on_conflict_do_nothing().returning(players.c.id)
    if token(first_token.hash, connection) or not connection.scalar(insert, player._asdict()):
        return False
    connection.execute(player_tokens.insert(), first_token._asdict())
    return True


def rename(player_id: str, name: str, connection: Connection) -> None:
    connection.execute(
        players.update().where(players.c.id == player_id, _PRESENT).values(name=name)
    )


def add_token(
    new: TokenRow, revoke_others: bool, now: int, connection: Connection
) -> Literal["added", "repeated", "no_player", "full"]:
    if not _lock([new.player_id], connection):
        return "no_player"
    if token(new.hash, connection):
        return "repeated"
    theirs = (player_tokens.c.player_id == new.player_id, _LIVE)
    if revoke_others:
        connection.execute(player_tokens.update().where(*theirs).values(revoked_at=now))
    elif connection.execute(select(func.count()).where(*theirs)).scalar_one() >= MAX_TOKENS:
        return "full"
    connection.execute(player_tokens.insert(), new._asdict())
    return "added"


def check_invitations(new: Sequence[SeatRow], connection: Connection) -> None:
    """Raise `Refused` unless each invited player has room for one more invitation."""
    invited = [row for row in new if row.role == "invited"]
    if invited:
        _lock([row.player_id for row in invited], connection)
    for row in invited:
        query = select(seats.c.invited_by).where(
            seats.c.player_id == row.player_id, seats.c.status == "lobby", seats.c.role == "invited"
        )
        senders: list[Any] = list(connection.scalars(query))
        from_this_one = senders.count(row.invited_by)
        if len(senders) >= MAX_INVITATIONS or from_this_one >= MAX_INVITATIONS_FROM_ONE:
            raise Refused(TableRefusal.INVITATION_LIMIT)


def _lock(player_ids: Sequence[str], connection: Connection) -> Sequence[str]:
    """Lock players while something of theirs is counted. Return those that exist."""
    query = select(players.c.id).where(players.c.id.in_(player_ids), _PRESENT)
    # FOR NO KEY UPDATE, which does not block steps that refer to them.
    return connection.scalars(query.order_by(players.c.id).with_for_update(key_share=True)).all()
