"""From a log to a game. Nothing here judges or draws, so a fix to a rule breaks no stored game."""

from collections.abc import Iterable
from typing import Any, assert_never, cast, get_args

import msgspec
from msgspec.structs import replace

from domain.table import events as happened
from domain.table.events import GameEnded, PlainTableEvent, TableEvent
from domain.table.game import Game, Occupant, Step
from domain.table.legality import on_turn, runs_in_real_time
from domain.table.time.pace import Pace
from domain.table.time.turn_timer import TurnTimer
from domain.values import with_item

TABLE_EVENTS = frozenset({*get_args(PlainTableEvent), GameEnded})

_PLAY = frozenset({"move", "timeout", "timer"})

_encode = msgspec.json.Encoder().encode


def replay(game: Game, steps: Iterable[Step]) -> Game:
    for step in steps:
        game = fold(game, step)
    return game


def fold(game: Game, step: Step) -> Game:
    state, evolve = game.state, game.ruleset.evolve
    for event in step.events:
        if type(event) in TABLE_EVENTS:
            game = evolve_table(game, cast("TableEvent", event), step.at, step.now_ms)
        else:
            state = evolve(state, event)
    return close(game, state, step)


def close(game: Game, state: Any, step: Step) -> Game:
    """Count a step whose events have been applied."""
    is_play = step.cause in _PLAY
    # A fork's first step holds the play that came before it.
    size = len(_encode(step)) if is_play or step.version == 1 else 0
    game = replace(
        game,
        state=state,
        version=step.version,
        at=step.at,
        now=step.now_ms,
        play_steps=game.play_steps + is_play,
        play_bytes=game.play_bytes + size,
        last_change=game.last_change if step.cause == "chat" else step.version,
    )
    if game.settings.clock.turn_seconds is None:
        return game
    turn_timer = game.turn_timer
    if step.cause == "move" and step.seat is not None:
        turn_timer = turn_timer.heard_from(step.seat)
    # A day that runs in real time waits for nobody.
    awaited = () if runs_in_real_time(game) else on_turn(game)
    people = [seat for seat in awaited if game.bot_in(seat) is None]
    return replace(game, turn_timer=turn_timer.waiting_for(people, step.at))


def evolve_table(game: Game, event: TableEvent, at: int, now: int) -> Game:
    match event:
        case happened.SeatBusy():
            return replace(game, pace=game.pace.busy(event.seat, event.until_ms))
        case happened.SeatRested():
            return replace(game, pace=game.pace.rested(event.seat))
        case happened.TimeMoved() | happened.SeatsWoken():
            return replace(game, pace=game.pace.woken())
        case happened.PaceCleared():
            return replace(game, pace=Pace.fresh(len(game.seats)))
        case happened.GameCreated():
            return game
        case happened.GameForked():
            return replace(game, dealt=True, play_steps=event.play_steps)
        case happened.SeatTaken():
            return _seated(game, event.seat, Occupant(event.seat, event.name, event.bot))
        case happened.SeatFreed():
            return replace(_seated(game, event.seat, None), reseatings=game.reseatings + 1)
        case happened.SeatHandedOver():
            game = _seated(game, event.seat, Occupant(event.seat, event.name, event.bot))
            turn_timer = game.turn_timer.heard_from(event.seat)
            return replace(game, reseatings=game.reseatings + 1, turn_timer=turn_timer)
        case happened.SeatResigned():
            quitter = cast("Occupant", game.seats[event.seat])
            return _seated(game, event.seat, replace(quitter, bot="standard", resigned=True))
        case happened.GameStarted():
            clock = game.clock.started(at, now)
            return replace(
                game, status="playing", dealt=True, started=True, clock=clock, reseatings=0
            )
        case happened.GameEnded():
            return replace(game, status="finished", result=event.result)
        case happened.Said():
            return replace(game, sayings=_counted(game.sayings, event.seat))
        case happened.GamePaused():
            return replace(
                game,
                clock=game.clock.stopped(at, now),
                turn_timer=TurnTimer.fresh(len(game.seats)),
                pauses=game.pauses if event.seat is None else _counted(game.pauses, event.seat),
            )
        case happened.GameResumed():
            return replace(game, clock=game.clock.started(at, now))
        case happened.TurnTimedOut():
            return replace(game, turn_timer=game.turn_timer.timed_out(event.seat))
        case _:
            assert_never(event)


def _seated(game: Game, seat: int, occupant: Occupant | None) -> Game:
    return replace(game, seats=with_item(game.seats, seat, occupant))


def _counted(counts: tuple[int, ...], seat: int) -> tuple[int, ...]:
    return with_item(counts, seat, counts[seat] + 1)
