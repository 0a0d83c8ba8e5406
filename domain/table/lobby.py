"""Create, fork, rematch, abort and abandon games, and fill and free their seats."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from domain.errors import Invalid, Problem, Refused
from domain.table import limits
from domain.table.absence import pause_while_all_away
from domain.table.events import (
    GameCreated,
    GameForked,
    GameStarted,
    SeatFreed,
    SeatHandedOver,
    SeatTaken,
)
from domain.table.game import Change, Game, blank
from domain.table.moves import pass_time
from domain.table.refusals import TableRefusal
from domain.table.step_builder import StepBuilder
from domain.values import Event


def create(game: Game, bots: Sequence[str], at: int) -> Change:
    """Build a blank game's first step. The bots take the last seats."""
    builder = StepBuilder(game, at)
    builder.record(GameCreated())
    return _seat_bots(builder, bots)


def fork(
    game: Game, history: Iterable[Event], position: Game, bots: Sequence[str], at: int
) -> Change:
    """Like `create`, but copy in the rule events that led another game to `position`.

    The fork's log is then self-contained: it can be exported, and survives the original's deletion.
    """
    builder = StepBuilder(game, at)
    builder.record(GameCreated())
    for event in history:
        builder.emit(event)
    builder.now = position.now
    builder.record(GameForked(position.now, position.play_steps))
    return _seat_bots(builder, bots)


def rematch(old: Game, seed: str, seat: int, at: int) -> Change:
    """Build the first step of a game with the same settings, seating the bots and one person."""
    settings = replace(old.settings, seed=seed, seeded=False, forked_from=None)
    if settings.league is not None:
        # Only the operator arranges a league's games, so their rematches are friendlies.
        settings = replace(settings, rated=False, league=None)
    builder = StepBuilder(blank(old.ruleset, settings, old.terms.content), at)
    builder.record(GameCreated())
    for each in filter(None, old.seats):
        # A resigned player's seat stays free, since their token can claim it.
        if each.seat == seat:
            _take_seat(builder, seat, each.name, None)
        elif each.bot and not each.resigned:
            _take_seat(builder, each.seat, each.name, each.bot)
    return builder.build("table", seat)


def join(game: Game, seat: int | None, name: str | None, bot: str | None, at: int) -> Change:
    if seat is not None and seat >= len(game.seats):
        raise Invalid(Problem("seat", f"this game's seats are 0 to {len(game.seats) - 1}"))
    _require_unfinished(game)
    if None not in game.seats:
        raise Refused(TableRefusal.GAME_FULL)
    if seat is None:
        seat = game.seats.index(None)
    elif game.seats[seat]:
        raise Refused(TableRefusal.SEAT_TAKEN)
    builder = StepBuilder(game, at)
    _take_seat(builder, seat, name, bot)
    return builder.build("table", seat)


def leave(game: Game, seat: int, at: int) -> Change:
    """Free a seat in the lobby, or give one in a co-operative game to a bot."""
    name = _require_reseatable(game, seat)
    builder = StepBuilder(game, at)
    builder.record(SeatHandedOver(seat, name, "standard") if game.started else SeatFreed(seat))
    pause_while_all_away(builder, seat)
    return builder.build("table", seat)


def hand_to_person(game: Game, seat: int, name: str | None, at: int) -> Change:
    """Seat a person with new tokens, in place of a lost device or of a bot."""
    if not game.ruleset.cooperative:
        raise Refused(TableRefusal.NOT_COOPERATIVE)
    old_name = _require_reseatable(game, seat)
    builder = StepBuilder(game, at)
    builder.record(SeatHandedOver(seat, name or old_name, None))
    pause_while_all_away(builder, seat)
    return builder.build("table", seat)


def abort(game: Game, at: int) -> Change:
    return _call_off(game, "aborted", at)


def abandon(game: Game, at: int) -> Change:
    """End an idle lobby or game with no winner. The caller judges idleness, from `game.at`."""
    return _call_off(game, "abandoned", at)


def require_finished(game: Game) -> None:
    if game.status != "finished":
        raise Refused(TableRefusal.GAME_NOT_FINISHED)


def _call_off(game: Game, reason: str, at: int) -> Change:
    _require_unfinished(game)
    builder = StepBuilder(game, at)
    builder.cut_short(reason)
    return builder.build("table")


def _seat_bots(builder: StepBuilder, bots: Sequence[str]) -> Change:
    players = len(builder.game.seats)
    if len(bots) > players:
        raise Invalid(Problem("bots", f"names {len(bots)} bots for {players} seats"))
    for seat, bot in enumerate(bots, start=players - len(bots)):
        _take_seat(builder, seat, None, bot)
    return builder.build("table")


def _take_seat(builder: StepBuilder, seat: int, name: str | None, bot: str | None) -> None:
    builder.record(SeatTaken(seat, name or f"{'Bot' if bot else 'Player'} {seat + 1}", bot))
    if None not in builder.game.seats:
        dealt = builder.game.dealt
        builder.record(GameStarted())
        if not dealt:
            builder.game.ruleset.setup(builder)
        pass_time(builder)


def _require_reseatable(game: Game, seat: int) -> str:
    """Check that the seat may change hands, and return its occupant's name."""
    _require_unfinished(game)
    occupant = game.seats[seat]
    if occupant is None:
        raise Refused(TableRefusal.SEAT_EMPTY)
    if game.started and not game.ruleset.cooperative:
        raise Refused(TableRefusal.NOT_COOPERATIVE)
    if game.reseatings >= limits.MAX_RESEATINGS:
        raise Refused(TableRefusal.RESEATING_LIMIT)
    return occupant.name


def _require_unfinished(game: Game) -> None:
    if game.status == "finished":
        raise Refused(TableRefusal.GAME_OVER)
