"""In any phase, a seat with too many Food cards discards before anything else happens."""

from domain.souvlaki_wars.actions import (
    Discard,
    GameAction,
)
from domain.souvlaki_wars.events import GameStep
from domain.souvlaki_wars.events.rounds import (
    FoodDiscarded,
)
from domain.souvlaki_wars.refusals import No
from domain.souvlaki_wars.state import State


def candidates(state: State, seat: int) -> list[GameAction]:
    return [Discard(card.id) for card in state.hands[seat].food]


def refusal(state: State, seat: int, action: GameAction) -> No | None:
    if not isinstance(action, Discard):
        return No.MUST_DISCARD
    return None if state.hands[seat].food_card(action.card) else No.CARD_NOT_IN_HAND


def perform(step: GameStep, seat: int, action: Discard) -> None:
    card = step.state.hands[seat].food_card(action.card)
    assert card is not None
    step.emit(FoodDiscarded(seat, card))
