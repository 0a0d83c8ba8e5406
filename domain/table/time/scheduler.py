"""Schedule the automatic steps: rule timers, timeouts, a lobby's expiry and bots' moves.

Each is a pure function of the log, so a restart loses none and any server can run it.
"""

from domain.ruleset import Delay
from domain.table.absence import forfeit, pause_while_all_away
from domain.table.actions import WAIT, Wait
from domain.table.bots import choose
from domain.table.events import GamePaused, SeatBusy, StandInCalled, TurnTimedOut
from domain.table.game import Change, Game
from domain.table.legality import (
    has_rule_action,
    is_running,
    move_refusal,
    on_turn,
    runs_in_real_time,
)
from domain.table.lobby import abandon
from domain.table.moves import move, perform, run_timer
from domain.table.step_builder import StepBuilder
from domain.table.time.turn_timer import TIMEOUTS_IN_A_ROW, milliseconds
from domain.values import Action

Due = tuple[int, int]
"""The wall time at which a step is due, and its seat or, for a rule timer, its game time."""


def deadline(game: Game) -> int | None:
    """Return the wall time at which the next timer fires."""
    if game.status == "lobby":
        return _lobby_expiry(game)
    return _earliest(_rule_timer(game), _turn_timer(game))


def next_due(game: Game) -> int | None:
    """Return the wall time of the next timer or bot's move."""
    if game.status == "lobby":
        return _lobby_expiry(game)
    return _earliest(_rule_timer(game), _turn_timer(game), _bot_turn(game))


def fire_timer(game: Game, at: int) -> Change | None:
    """Build the step of the first timer that is due by `at`."""
    if game.status == "lobby":
        expiry = _lobby_expiry(game)
        return abandon(game, expiry) if expiry is not None and expiry <= at else None
    if (timer := _rule_timer(game)) and timer[0] <= at:
        # Use the timer's own time, however late it fires.
        builder = StepBuilder(game, timer[0])
        builder.now = max(timer[1], game.now)
        run_timer(builder)
        return builder.build_play("timer", None, None)
    if (timeout := _turn_timer(game)) and timeout[0] <= at:
        # Use the current time, so that an outage costs a seat one move at most.
        return _time_out(StepBuilder(game, at), timeout[1])
    return None


def move_bot(game: Game, at: int) -> Change | None:
    """Build the step of a bot whose move is due by `at`. Fire the timers first."""
    turn = _bot_turn(game)
    if turn is None or turn[0] > max(at, game.at):
        return None
    seat = turn[1]
    action = _bot_action(game, seat, game.time_at(at))
    if not isinstance(action, Delay):
        return move(game, seat, action, at)
    builder = StepBuilder(game, at)
    builder.record(SeatBusy(seat, builder.now + action.ms))
    return builder.build_play("move", seat, WAIT)


def _time_out(builder: StepBuilder, seat: int) -> Change:
    match builder.game.settings.clock.timeout_action:
        case "move":
            return _move_for(builder, seat)
        case "stand_in":
            builder.record(StandInCalled(seat, None, timed_out=True))
            pause_while_all_away(builder, seat)
        case "forfeit" if builder.game.turn_timer.anybody_moved:
            forfeit(builder, seat, "timeout")
        case "forfeit":
            builder.cut_short("abandoned")
    # Nobody moved, so this is no play step, and the draws to come stay the same.
    return builder.build("table", seat)


def _move_for(builder: StepBuilder, seat: int) -> Change:
    action = _bot_action(builder.game, seat, builder.now)
    builder.record(TurnTimedOut(seat))
    perform(builder, seat, action)
    if builder.game.turn_timer.timeouts[seat] >= TIMEOUTS_IN_A_ROW and not builder.over:
        if builder.game.ruleset.cooperative:
            builder.record(GamePaused(None))
        else:
            forfeit(builder, seat, "timeout")
    return builder.build_play("timeout", seat, action)


def _bot_action(game: Game, seat: int, now: int) -> Action:
    action = choose(game, seat, game.bot_in(seat) or "standard", now)
    # A bot may rest under either clock.
    if isinstance(action, Wait | Delay) and is_running(game):
        return action
    if move_refusal(game, seat, action) is None:
        return action
    raise RuntimeError(f"the bot in seat {seat} chose an illegal action")


def _rule_timer(game: Game) -> Due | None:
    if game.stepped or not game.in_play:
        return None
    time = game.ruleset.next_timer(game.state)
    return None if time is None else (game.clock.reaches(time), time)


def _turn_timer(game: Game) -> Due | None:
    return game.turn_timer.next_timeout(game.settings.clock) if game.timed else None


def _lobby_expiry(game: Game) -> int | None:
    seconds = game.settings.clock.lobby_seconds
    return None if seconds is None else game.opened_at + milliseconds(seconds)


def _bot_turn(game: Game) -> Due | None:
    seats = on_turn(game)
    bots = [seat for seat in seats if game.bot_in(seat)]
    if not bots:
        return None
    if not runs_in_real_time(game):
        people_choose_first = game.ruleset.cooperative and len(bots) < len(seats)
        return None if people_choose_first else (game.at, bots[0])
    pace = game.pace
    for seat in sorted(bots, key=pace.busy_until.__getitem__):
        if not pace.resting[seat] and has_rule_action(game, seat):
            return max(game.at, game.clock.reaches(pace.busy_until[seat])), seat
    return None


def _earliest(*candidates: Due | None) -> int | None:
    return min(filter(None, candidates))[0] if any(candidates) else None
