"""Each seat may play one event card."""

from domain.souvlaki_wars.actions import (
    GameAction,
    Pass,
    PlayEvent,
)
from domain.souvlaki_wars.effects import EFFECTS
from domain.souvlaki_wars.events import GameStep
from domain.souvlaki_wars.events.rounds import (
    Passed,
)
from domain.souvlaki_wars.events.unforeseen import EventCancelled, EventPlayed
from domain.souvlaki_wars.refusals import No
from domain.souvlaki_wars.state import State


def begin(step: GameStep) -> None:
    """There is nothing to prepare."""


def candidates(state: State, seat: int) -> list[GameAction]:
    plays: list[GameAction] = []
    for card in state.hands[seat].events:
        plays += EFFECTS[card.effect].targets.plays(state.players, seat, card.id)
    plays.append(Pass())
    return plays


def refusal(state: State, seat: int, action: GameAction) -> No | None:
    if type(action) is not PlayEvent:
        return None if isinstance(action, Pass) else No.WRONG_PHASE
    card = state.hands[seat].event_card(action.card)
    if card is None:
        return No.CARD_NOT_IN_HAND
    targets = EFFECTS[card.effect].targets
    return None if targets.allow(state.players, seat, action) else No.INVALID_TARGET


def perform(step: GameStep, seat: int, action: GameAction) -> None:
    if not isinstance(action, PlayEvent):
        step.emit(Passed(seat))
        return
    card = step.state.hands[seat].event_card(action.card)
    assert card is not None
    effect = EFFECTS[card.effect]
    name, text = effect.caption.name, effect.caption.text
    step.emit(
        EventPlayed(seat, card, name, text, action.seat, action.customer, action.other_customer)
    )
    # A seat plays one card a round, so whoever plays after The Plans Are Off is an opponent.
    if (rival := step.state.cancelling) is not None:
        step.emit(EventCancelled(seat, card, by=rival))
    else:
        effect.apply(step, seat, action)
