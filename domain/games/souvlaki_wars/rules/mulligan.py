"""Hands are dealt, and each seat may once trade its Food cards for new ones."""

from domain.games.souvlaki_wars.actions import GameAction, KeepHand, Mulligan
from domain.games.souvlaki_wars.events import GameStep
from domain.games.souvlaki_wars.events.rounds import HandKept, MulliganTaken
from domain.games.souvlaki_wars.rules.decks import draw_event_cards, draw_food
from domain.games.souvlaki_wars.state import State

OPENING_FOOD = 5
OPENING_EVENTS = 3


def begin(step: GameStep) -> None:
    for seat in step.state.order:
        draw_food(step, seat, OPENING_FOOD)
        draw_event_cards(step, seat, OPENING_EVENTS)


def candidates(state: State, seat: int) -> list[GameAction]:
    return [KeepHand(), Mulligan()]


def keep_hand(step: GameStep, seat: int, action: KeepHand) -> None:
    step.emit(HandKept(seat))


def take_mulligan(step: GameStep, seat: int, action: Mulligan) -> None:
    step.emit(MulliganTaken(seat, step.state.hands[seat].food))
    draw_food(step, seat, OPENING_FOOD)
