"""Schedule the automatic steps: rule timers, turn timeouts and bots' moves.

Each is a pure function of the log, so a restart loses none and any server can run it.
"""

from domain.table.actions import WAIT
from domain.table.bots import choose
from domain.table.commands import resign
from domain.table.events import GamePaused, TurnTimedOut
from domain.table.game import Change, Game
from domain.table.legality import (
    has_rule_action,
    is_running,
    move_refusal,
    on_turn,
    runs_in_real_time,
)
from domain.table.moves import move, perform, run_timer
from domain.table.step_builder import StepBuilder
from domain.table.time.turn_timer import TIMEOUTS_IN_A_ROW
from domain.values import Action

Due = tuple[int, int]
"""The wall time at which a step is due, and its seat or, for a rule timer, its game time."""


def deadline(game: Game) -> int | None:
    """Return the wall time at which the next timer fires."""
    return _earliest(_rule_timer(game), _turn_timer(game))


def next_due(game: Game) -> int | None:
    """Return the wall time of the next timer or bot's move."""
    return _earliest(_rule_timer(game), _turn_timer(game), _bot_turn(game))


def fire_timer(game: Game, at: int) -> Change | None:
    """Build the step of the first timer that is due by `at`."""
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
    return move(game, seat, _bot_action(game, seat, game.time_at(at)), at)


def _time_out(builder: StepBuilder, seat: int) -> Change:
    action = _bot_action(builder.game, seat, builder.now)
    builder.record(TurnTimedOut(seat))
    perform(builder, seat, action)
    if builder.game.turn_timer.timeouts[seat] >= TIMEOUTS_IN_A_ROW and not builder.over:
        if builder.game.ruleset.cooperative:
            builder.record(GamePaused(None))
        else:
            resign(builder, seat)
    return builder.build_play("timeout", seat, action)


def _bot_action(game: Game, seat: int, now: int) -> Action:
    action = choose(game, seat, game.bot_in(seat) or "standard", now)
    # A bot may rest under either clock.
    if (action == WAIT and is_running(game)) or move_refusal(game, seat, action) is None:
        return action
    raise RuntimeError(f"the bot in seat {seat} chose an illegal action")


def _rule_timer(game: Game) -> Due | None:
    if game.stepped or not game.in_play:
        return None
    time = game.ruleset.next_timer(game.state)
    return None if time is None else (game.clock.reaches(time), time)


def _turn_timer(game: Game) -> Due | None:
    seconds = game.settings.clock.turn_seconds
    if seconds is None or (wait := game.turn_timer.longest_wait()) is None:
        return None
    return wait[0] + max(1, round(seconds * 1000)), wait[1]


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
