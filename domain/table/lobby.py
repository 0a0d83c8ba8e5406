"""Opening a table, taking and leaving its seats, and calling it off."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from domain.errors import Invalid, Problem, Refused
from domain.table import limits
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
    """The first step of a blank game. The bots take the last seats."""
    builder = StepBuilder(game, at)
    builder.record(GameCreated())
    return _seat_bots(builder, bots)


def fork(
    game: Game, history: Iterable[Event], position: Game, bots: Sequence[str], at: int
) -> Change:
    """Like `create`, but retelling the rules' events that led another game to `position`.

    The fork's log thus stands alone: it exports whole, and outlives the game that it came from.
    """
    builder = StepBuilder(game, at)
    builder.record(GameCreated())
    for event in history:
        builder.emit(event)
    builder.now = position.now
    builder.record(GameForked(position.now, position.play_steps))
    return _seat_bots(builder, bots)


def rematch(old: Game, seed: str, seat: int, at: int) -> Change:
    """The first step of a fresh game on the same terms, with the bots and one person seated."""
    settings = replace(old.settings, seed=seed, seeded=False, forked_from=None)
    builder = StepBuilder(blank(old.ruleset, settings, old.terms.content), at)
    builder.record(GameCreated())
    for each in filter(None, old.seats):
        # Whoever resigned still holds a token, and may come back.
        if each.seat == seat:
            _sit(builder, seat, each.name, None)
        elif each.bot and not each.resigned:
            _sit(builder, each.seat, each.name, each.bot)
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
    _sit(builder, seat, name, bot)
    return builder.build("table", seat)


def leave(game: Game, seat: int, at: int) -> Change:
    """Free a seat in the lobby, or give one in a co-operative game to a bot."""
    name = _leaver(game, seat)
    builder = StepBuilder(game, at)
    builder.record(SeatHandedOver(seat, name, "standard") if game.started else SeatFreed(seat))
    return builder.build("table", seat)


def hand_to_person(game: Game, seat: int, name: str | None, at: int) -> Change:
    """Seat a person with new tokens, in place of a lost device or of a bot."""
    if not game.ruleset.cooperative:
        raise Refused(TableRefusal.NOT_COOPERATIVE)
    old_name = _leaver(game, seat)
    builder = StepBuilder(game, at)
    builder.record(SeatHandedOver(seat, name or old_name, None))
    return builder.build("table", seat)


def abort(game: Game, at: int) -> Change:
    _require_unfinished(game)
    builder = StepBuilder(game, at)
    builder.cut_short("aborted")
    return builder.build("table")


def require_finished(game: Game) -> None:
    if game.status != "finished":
        raise Refused(TableRefusal.GAME_NOT_FINISHED)


def _seat_bots(builder: StepBuilder, bots: Sequence[str]) -> Change:
    players = len(builder.game.seats)
    if len(bots) > players:
        raise Invalid(Problem("bots", f"names {len(bots)} bots for {players} seats"))
    for seat, bot in enumerate(bots, start=players - len(bots)):
        _sit(builder, seat, None, bot)
    return builder.build("table")


def _sit(builder: StepBuilder, seat: int, name: str | None, bot: str | None) -> None:
    builder.record(SeatTaken(seat, name or f"{'Bot' if bot else 'Player'} {seat + 1}", bot))
    if None not in builder.game.seats:
        dealt = builder.game.dealt
        builder.record(GameStarted())
        if not dealt:
            builder.game.ruleset.setup(builder)
        pass_time(builder)


def _leaver(game: Game, seat: int) -> str:
    """The name in a seat that may change hands."""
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
