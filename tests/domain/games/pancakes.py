"""Pancakes: stack as many as you dare, and serve them before one burns."""

from typing import assert_never

from msgspec.structs import replace

from domain.errors import Refusal
from domain.ruleset import NoContent, NoOptions, Ruleset, StepContext, Terms, Types
from domain.values import Action, Event, Result, Seat, Value, Viewer, with_item

TARGET = 30
BURNT = 1


class State(Value, frozen=True):
    served: tuple[int, ...]
    cook: Seat | None = 0
    stack: int = 0


class View(Value, frozen=True):
    """Whose turn it is, the pancakes on their stack, and how many each seat has served."""

    you: Seat | None
    served: tuple[int, ...]
    cook: Seat | None
    stack: int


def opening(terms: Terms[NoOptions, NoContent]) -> State:
    return State(served=(0,) * terms.players)


def view(state: State, viewer: Viewer, now: int) -> View:
    return View(viewer, state.served, state.cook, state.stack)


class Flip(Action, frozen=True):
    """Roll the die and stack that many pancakes. A 1 burns the stack and ends your turn."""


class Serve(Action, frozen=True):
    """Score your stack and end your turn."""


class Stacked(Event, frozen=True):
    """The cook added pancakes to the stack."""

    seat: Seat
    pancakes: int


class Burnt(Event, frozen=True):
    """The cook lost the stack."""

    seat: Seat


class Served(Event, frozen=True):
    """The cook scored the stack."""

    seat: Seat
    pancakes: int


class Won(Event, frozen=True):
    """The cook has served enough, and nobody cooks again."""

    seat: Seat


GameAction = Flip | Serve
GameEvent = Stacked | Burnt | Served | Won
GameStep = StepContext[State, GameEvent]


class GameRefusal(Refusal):
    NOTHING_TO_SERVE = "Your stack is empty. Flip first."


def refusal(state: State, seat: int, action: GameAction) -> GameRefusal | None:
    if isinstance(action, Serve) and not state.stack:
        return GameRefusal.NOTHING_TO_SERVE
    return None


def perform(step: GameStep, seat: int, action: GameAction) -> None:
    match action:
        case Flip():
            roll = step.rng.randint(1, 6)
            step.emit(Burnt(seat) if roll == BURNT else Stacked(seat, roll))
        case Serve():
            step.emit(Served(seat, step.state.stack))
            if step.state.served[seat] >= TARGET and seat not in step.resigned:
                step.emit(Won(seat))
                step.finish(Result("target_reached", winners=(seat,), scores=step.state.served))


def evolve(state: State, event: GameEvent) -> State:
    next_cook = (event.seat + 1) % len(state.served)
    match event:
        case Stacked():
            return replace(state, stack=state.stack + event.pancakes)
        case Burnt():
            return replace(state, cook=next_cook, stack=0)
        case Served():
            served = with_item(state.served, event.seat, state.served[event.seat] + event.pancakes)
            return replace(state, served=served, cook=next_cook, stack=0)
        case Won():
            return replace(state, cook=None)
    assert_never(event)


PANCAKES: Ruleset[State, NoOptions, NoContent, GameAction, GameEvent, View] = Ruleset(
    id="pancakes",
    name="Pancakes",
    min_players=2,
    max_players=4,
    types=Types(state=State, action=GameAction, event=GameEvent, view=View, refusal=GameRefusal),
    opening=opening,
    waiting_for=lambda state: () if state.cook is None else (state.cook,),
    candidates=lambda state, seat: (Flip(), Serve()),
    refusal=refusal,
    perform=perform,
    evolve=evolve,
    view=view,
    scores=lambda state: state.served,
)
