"""Checks that every game's log must pass.

Each function returns a message for the first fault that it finds, or None.
"""

from typing import assert_never

from domain.table import events, limits
from domain.table.actions import Pause, Resign, Resume, Say
from domain.table.bots import BOTS
from domain.table.events import TableEvent
from domain.table.game import Game, Step
from domain.table.settings import MAX_NAME_LENGTH
from domain.values import Result

_REASONS_WITHOUT_WINNERS = ("aborted", "abandoned", "step_limit")
_EVENTS_WITHOUT_ACTION = (
    events.GameCreated,
    events.SeatTaken,
    events.SeatFreed,
    events.SeatHandedOver,
    events.GameEnded,
)


def step_fault(game: Game, step: Step) -> str | None:
    """Check a step's own fields, given the game before it."""
    if game.status == "finished":
        return "the game has already ended"
    if step.version != game.version + 1:
        return f"its version is {step.version}, so a step is missing, repeated or out of order"
    if step.at < game.at or step.now_ms < game.now:
        return "time runs backwards"
    if step.seat is not None and step.seat >= len(game.seats):
        return f"there is no seat {step.seat}"
    if not step.events:
        return "it has no events"
    if (step.version == 1) != isinstance(step.events[0], events.GameCreated):
        return "the first step, and no other, begins with game_created"
    if game.play_steps >= limits.MAX_PLAY_STEPS:
        return "the game is longer than any that the server plays"
    return _cause_fault(game, step)


def _cause_fault(game: Game, step: Step) -> str | None:
    seat, action, first = step.seat, step.action, step.events[0]
    match step.cause, action:
        case "timer", None if seat is None:
            fits = game.in_play and game.ruleset.next_timer(game.state) is not None
        case "table", None:
            fits = isinstance(first, _EVENTS_WITHOUT_ACTION)
        case _ if seat is None or action is None:
            fits = False
        case "chat" | "table", Say(text, sung):
            alone = len(step.events) == 1
            fits = first == events.Said(seat, text, sung) and alone == (step.cause == "chat")
        case "table", Resign():
            fits = first == events.SeatResigned(seat)
        case "table", Pause():
            fits = first == events.GamePaused(seat)
        case "table", Resume():
            fits = first == events.GameResumed(seat)
        case "move" | "timeout", _ if not isinstance(action, Say | Resign | Pause | Resume):
            if not game.in_play or seat not in game.ruleset.waiting_for(game.state):
                return f"it is not seat {seat}'s move"
            fits = (step.cause == "timeout") == (first == events.TurnTimedOut(seat))
        case _:
            fits = False
    return None if fits else f"its seat, action and events do not fit the cause `{step.cause}`"


def event_fault(game: Game, event: TableEvent, step: Step) -> str | None:
    """Check a table event, given the game just before it."""
    seat = getattr(event, "seat", None)
    if seat is not None and seat >= len(game.seats):
        return f"there is no seat {seat}"
    if isinstance(event, events.SeatTaken | events.SeatHandedOver):
        if event.bot not in (None, *BOTS):
            return "there is no such bot"
        if not 0 < len(event.name) <= MAX_NAME_LENGTH:
            return f"a name has 1 to {MAX_NAME_LENGTH} characters"
    if not _can_happen(game, event, step):
        return "this cannot happen at this point of a game"
    return _result_fault(game, event.result) if isinstance(event, events.GameEnded) else None


def _can_happen(game: Game, event: TableEvent, step: Step) -> bool:
    seat = getattr(event, "seat", None)
    occupant = None if seat is None else game.seats[seat]
    ruleset, opens_step = game.ruleset, event is step.events[0]
    match event:
        case events.GameCreated():
            return opens_step
        case events.GameForked():
            is_fork = game.settings.forked_from is not None and step.version == 1
            in_range = 0 <= event.play_steps < limits.MAX_PLAY_STEPS
            return is_fork and not game.dealt and in_range and 0 <= event.now_ms <= step.now_ms
        case events.SeatTaken():
            return occupant is None
        case events.SeatFreed():
            return occupant is not None and not game.started
        case events.SeatHandedOver():
            return occupant is not None and ruleset.cooperative
        case events.SeatResigned():
            return occupant is not None and not occupant.resigned and game.started
        case events.GameStarted():
            return None not in game.seats and not game.started
        case events.Said():
            return occupant is not None and opens_step and isinstance(step.action, Say)
        case events.GamePaused():
            return ruleset.cooperative and game.in_play
        case events.GameResumed():
            return game.clock.paused
        case events.TurnTimedOut():
            return opens_step and game.settings.clock.turn_seconds is not None
        case events.TimeMoved():
            return game.stepped and game.in_play and game.now <= event.now_ms <= step.now_ms
        case events.SeatBusy() | events.SeatRested() | events.SeatsWoken() | events.PaceCleared():
            return ruleset.real_time and game.in_play
        case events.GameEnded():
            return event is step.events[-1]
        case _:
            assert_never(event)


def _result_fault(game: Game, result: Result) -> str | None:
    ruleset, seats, winners = game.ruleset, range(len(game.seats)), list(result.winners)
    scores = ruleset.scores(game.state) if game.started else (0,) * len(seats)
    remaining = [seat for seat in seats if seat not in game.resigned]
    if result.scores != scores:
        return f"the scores are {list(scores)}"
    if result.reason in _REASONS_WITHOUT_WINNERS:
        valid = not winners
    elif result.reason == "last_standing":
        valid = winners == remaining and len(remaining) == 1 and not ruleset.cooperative
    elif not game.started or ruleset.waiting_for(game.state):
        return "the rules have not ended the game"
    elif ruleset.cooperative:
        valid = winners in ([], list(seats))
    else:
        valid = bool(winners) and winners == [seat for seat in remaining if seat in winners]
    return None if valid else "those cannot be the winners"


def position_fault(game: Game) -> str | None:
    """Check the game after a step."""
    if game.status == "lobby" and None not in game.seats:
        return "every seat is taken, but play has not started"
    if game.settings.forked_from and not game.dealt:
        return "a fork begins with game_forked"
    if game.dealt and game.status != "finished" and not game.ruleset.waiting_for(game.state):
        return "nobody has a move, but the game has not ended"
    return None
