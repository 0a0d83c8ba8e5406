"""Ratings, and the cursor over the outbox that makes each result count exactly once."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, select, tuple_

from db import outbox
from db.backends.base import insert_into
from db.rows import RatingRow
from db.schema import cursors, games, notifications, players, ratings, seats

_POSITIONS_PER_PASS = 10_000

_CURSOR = cursors.c.name == "ratings"
_POSITION = select(cursors.c.position).where(_CURSOR)
_PRESENT = players.c.erased_at.is_(None)


class Finished(NamedTuple):
    position: int
    game_id: str
    settings: str


class Unread(NamedTuple):
    """The games that finished in a stretch of the outbox."""

    after: int
    through: int
    finished: list[Finished]

    @property
    def is_last(self) -> bool:
        return self.through - self.after < _POSITIONS_PER_PASS


class RatedGame(NamedTuple):
    position: int
    game_id: str
    ruleset: str
    league: str
    players: Sequence[str | None]
    """By seat. None for a player who has been erased."""
    rate: Callable[[Sequence[RatingRow | None]], Sequence[RatingRow]]
    """Given each seat's rating before the game, returns the players' ratings after it."""


def unread(connection: Connection) -> Unread:
    after = connection.execute(_POSITION).scalar_one()
    through = min(outbox.last_position(connection), after + _POSITIONS_PER_PASS)
    position = notifications.c.position
    query = (
        select(position, games.c.id, games.c.settings)
        .join_from(notifications, games, games.c.id == notifications.c.game_id)
        .where(position > after, position <= through, notifications.c.type == "game_finished")
    )
    rows = connection.execute(query.order_by(position)) if through > after else ()
    return Unread(after, through, list(map(Finished._make, rows)))


def count(stretch: Unread, results: Sequence[RatedGame], connection: Connection) -> bool:
    """Apply a stretch's results and move the cursor past it. Return False if it has moved."""
    if connection.execute(_POSITION.with_for_update()).scalar_one() != stretch.after:
        return False
    for game in results:
        # Each of its players has a notification, and only the first counts.
        uncounted = games.update().where(
            games.c.id == game.game_id, games.c.rated_position.is_(None)
        )
        if connection.execute(uncounted.values(rated_position=game.position)).rowcount:
            _apply(game, connection)
    connection.execute(cursors.update().where(_CURSOR).values(position=stretch.through))
    return True


def counted(connection: Connection) -> Unread:
    """List the stored games that have been counted, in the order in which they were."""
    through = connection.execute(_POSITION).scalar_one()
    position = games.c.rated_position
    query = select(position, games.c.id, games.c.settings).where(position <= through)
    return Unread(
        0, through, list(map(Finished._make, connection.execute(query.order_by(position))))
    )


def replace_all(through: int, results: Sequence[RatedGame], connection: Connection) -> None:
    """Start again from these results. Any counted after `through` will be counted again."""
    connection.execute(cursors.update().where(_CURSOR).values(position=through))
    connection.execute(
        games.update().where(games.c.rated_position > through).values(rated_position=None)
    )
    connection.execute(ratings.delete())
    for game in results:
        _apply(game, connection)


def of_player(player_id: str, connection: Connection) -> list[RatingRow]:
    query = select(ratings).where(ratings.c.player_id == player_id)
    return sorted(map(RatingRow._make, connection.execute(query)))


def settings_in_play(player_id: str, connection: Connection) -> Sequence[str]:
    """Return the settings of the unfinished games in which a player sits."""
    query = select(games.c.settings).join_from(seats, games).where(seats.c.player_id == player_id)
    query = query.where(seats.c.status.in_(("lobby", "playing")), seats.c.role == "seated")
    return connection.scalars(query).all()


def standings(
    ruleset: str, league: str, below: tuple[float, str] | None, limit: int, connection: Connection
) -> list[tuple[str, RatingRow]]:
    """Read a page of names and ratings, best first."""
    order = ratings.c["rating", "player_id"]
    query = select(players.c.name, ratings).join_from(ratings, players)
    query = query.where(ratings.c.ruleset == ruleset, ratings.c.league == league, _PRESENT)
    if below:
        query = query.where(tuple_(*order) < below)
    rows: Any = connection.execute(query.order_by(*(x.desc() for x in order)).limit(limit))
    return [(row[0], RatingRow._make(row[1:])) for row in rows]


def _apply(game: RatedGame, connection: Connection) -> None:
    ids = [player for player in game.players if player]
    # The lock keeps an erasure from deleting a player whose rating is about to be written.
    present = select(players.c.id).where(players.c.id.in_(ids), _PRESENT)
    ids = list(connection.scalars(present.with_for_update(read=True, key_share=True)))
    theirs = select(ratings).where(ratings.c.player_id.in_(ids))
    theirs = theirs.where(ratings.c.ruleset == game.ruleset, ratings.c.league == game.league)
    before = {row.player_id: row for row in map(RatingRow._make, connection.execute(theirs))}
    insert = insert_into(ratings, connection)
    changing = {x.name: insert.excluded[x.name] for x in ratings.c if not x.primary_key}
    upsert = insert.on_conflict_do_update(index_elements=ratings.primary_key, set_=changing)
    for row in game.rate([before.get(player or "") for player in game.players]):
        if row.player_id in ids:
            connection.execute(upsert, row._asdict())
