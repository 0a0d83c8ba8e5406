"""Rebuild a game from its log.

Replay checks no rule and draws no random number, so fixing a rule cannot break a stored game.
"""

from collections.abc import Iterable
from typing import Any, assert_never, cast, get_args

import msgspec
from msgspec.structs import replace

from domain.table import events
from domain.table.events import GameEnded, PlainTableEvent, TableEvent
from domain.table.game import Game, Occupant, Step
from domain.table.legality import on_turn, runs_in_real_time
from domain.table.time.pace import Pace
from domain.table.time.turn_timer import TurnTimer
from domain.values import with_item

TABLE_EVENTS = frozenset({*get_args(PlainTableEvent), GameEnded})

_PLAY_CAUSES = frozenset({"move", "timeout", "timer"})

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
    """Update the version, counters and turn timer once a step's events are applied."""
    is_play = step.cause in _PLAY_CAUSES
    # A fork's first step holds the original game's events, so it counts as play.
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
        turn_timer = turn_timer.reset(step.seat)
    # The turn timer is off while the game runs in real time.
    awaited = () if runs_in_real_time(game) else on_turn(game)
    people = [seat for seat in awaited if game.bot_in(seat) is None]
    return replace(game, turn_timer=turn_timer.waiting_for(people, step.at))


def evolve_table(game: Game, event: TableEvent, at: int, now: int) -> Game:
    match event:
        case events.SeatBusy():
            return replace(game, pace=game.pace.busy(event.seat, event.until_ms))
        case events.SeatRested():
            return replace(game, pace=game.pace.rested(event.seat))
        case events.TimeMoved() | events.SeatsWoken():
            return replace(game, pace=game.pace.woken())
        case events.PaceCleared():
            return replace(game, pace=Pace.fresh(len(game.seats)))
        case events.GameCreated():
            return game
        case events.GameForked():
            return replace(game, dealt=True, play_steps=event.play_steps)
        case events.SeatTaken():
            return _with_occupant(game, event.seat, Occupant(event.seat, event.name, event.bot))
        case events.SeatFreed():
            return replace(_with_occupant(game, event.seat, None), reseatings=game.reseatings + 1)
        case events.SeatHandedOver():
            game = _with_occupant(game, event.seat, Occupant(event.seat, event.name, event.bot))
            turn_timer = game.turn_timer.reset(event.seat)
            return replace(game, reseatings=game.reseatings + 1, turn_timer=turn_timer)
        case events.SeatResigned():
            occupant = cast("Occupant", game.seats[event.seat])
            return _with_occupant(
                game, event.seat, replace(occupant, bot="standard", resigned=True)
            )
        case events.GameStarted():
            clock = game.clock.started(at, now)
            return replace(
                game, status="playing", dealt=True, started=True, clock=clock, reseatings=0
            )
        case events.GameEnded():
            return replace(game, status="finished", result=event.result)
        case events.Said():
            return replace(game, sayings=_incremented(game.sayings, event.seat))
        case events.GamePaused():
            return replace(
                game,
                clock=game.clock.stopped(at, now),
                turn_timer=TurnTimer.fresh(len(game.seats)),
                pauses=game.pauses if event.seat is None else _incremented(game.pauses, event.seat),
            )
        case events.GameResumed():
            return replace(game, clock=game.clock.started(at, now))
        case events.TurnTimedOut():
            return replace(game, turn_timer=game.turn_timer.timed_out(event.seat))
        case _:
            assert_never(event)


def _with_occupant(game: Game, seat: int, occupant: Occupant | None) -> Game:
    return replace(game, seats=with_item(game.seats, seat, occupant))


def _incremented(counts: tuple[int, ...], seat: int) -> tuple[int, ...]:
    return with_item(counts, seat, counts[seat] + 1)
