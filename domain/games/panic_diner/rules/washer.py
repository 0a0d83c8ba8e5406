"""Washing up, by plate colour. It ignores the day's event and needs no free hand."""

from domain.games.panic_diner.actions import DropDirtyCard, PickDirtyCard, Scrub
from domain.games.panic_diner.events import (
    CardWashed,
    DirtyCardDropped,
    DirtyCardPicked,
    GameStep,
    TokenScrubbed,
    WasherEmptied,
)
from domain.games.panic_diner.pieces import DirtyCard, Washer
from domain.games.panic_diner.refusals import GameRefusal
from domain.games.panic_diner.rules.hands import missing_token_refusal
from domain.games.panic_diner.state import State


def pick_refusal(state: State, seat: int, action: PickDirtyCard) -> GameRefusal | None:
    if state.players[seat].washing:
        return GameRefusal.ALREADY_WASHING
    return None if action.card in state.washer.cards_by_id else GameRefusal.CARD_TAKEN


def pick(step: GameStep, seat: int, action: PickDirtyCard) -> None:
    step.emit(DirtyCardPicked(seat, action.card))


def scrub_refusal(state: State, seat: int, action: Scrub) -> GameRefusal | None:
    card = state.players[seat].washing
    if card is None:
        return GameRefusal.NOT_WASHING
    token = state.washer.tokens_by_id.get(action.token)
    if token is None:
        return missing_token_refusal(state, action.token)
    return None if token.colour in card.bare_plates() else GameRefusal.WRONG_COLOUR


def scrub(step: GameStep, seat: int, action: Scrub) -> None:
    token = step.state.washer.tokens_by_id[action.token]
    step.emit(TokenScrubbed(seat, token.id, token.dish, token.colour))
    card = _washed_by(step.state, seat)
    if not card.bare_plates():
        step.emit(CardWashed(seat, card.id, tuple(token.id for token in card.tokens())))


def drop_refusal(state: State, seat: int, action: DropDirtyCard) -> GameRefusal | None:
    return None if state.players[seat].washing else GameRefusal.NOT_WASHING


def drop(step: GameStep, seat: int, action: DropDirtyCard) -> None:
    step.emit(DirtyCardDropped(seat, _washed_by(step.state, seat).id))


def unjam(step: GameStep) -> None:
    """Empty a jammed washer overnight, or its tokens could be stranded for good."""
    washer = step.state.washer
    if washer != Washer() and not washer.has_washable_card():
        tokens = tuple(token.id for token in washer.contents())
        step.emit(WasherEmptied(tokens, tuple(card.id for card in washer.cards)))


def _washed_by(state: State, seat: int) -> DirtyCard:
    card = state.players[seat].washing
    assert card is not None
    return card
