"""Hands are dealt, and each seat may once trade its Food cards for new ones."""

from domain.souvlaki_wars.actions import (
    GameAction,
    KeepHand,
    Mulligan,
)
from domain.souvlaki_wars.decks import draw_event_cards, draw_food
from domain.souvlaki_wars.events import GameStep
from domain.souvlaki_wars.events.rounds import (
    HandKept,
    MulliganTaken,
)
from domain.souvlaki_wars.refusals import No
from domain.souvlaki_wars.state import State

OPENING_FOOD = 5
OPENING_EVENTS = 3


def begin(step: GameStep) -> None:
    for seat in step.state.order:
        draw_food(step, seat, OPENING_FOOD)
        draw_event_cards(step, seat, OPENING_EVENTS)


def candidates(state: State, seat: int) -> list[GameAction]:
    return [KeepHand(), Mulligan()]


def refusal(state: State, seat: int, action: GameAction) -> No | None:
    return None if isinstance(action, KeepHand | Mulligan) else No.WRONG_PHASE


def perform(step: GameStep, seat: int, action: GameAction) -> None:
    if isinstance(action, KeepHand):
        step.emit(HandKept(seat))
    else:
        step.emit(MulliganTaken(seat, step.state.hands[seat].food))
        draw_food(step, seat, OPENING_FOOD)
