"""The tokens on the table, and the one hand that each waiter has for them."""

from domain.games.panic_diner.actions import Drop, Flip, Grab, Point
from domain.games.panic_diner.events import (
    GameStep,
    TokenDropped,
    TokenFlipped,
    TokenGrabbed,
    TokenPointedAt,
    TokenTouched,
)
from domain.games.panic_diner.pieces import Token, TokenId
from domain.games.panic_diner.refusals import GameRefusal
from domain.games.panic_diner.rules import cat
from domain.games.panic_diner.rules.challenges import EventId, needs_both_sides_seen
from domain.games.panic_diner.state import State


def missing_token_refusal(state: State, token: TokenId) -> GameRefusal:
    """Choose the refusal for a token that is not where the seat reached for it."""
    if any(each.id == token for each in state.tokens()):
        return GameRefusal.TOKEN_TAKEN
    return GameRefusal.NO_SUCH_TOKEN


def held_by(state: State, seat: int) -> Token:
    token = state.players[seat].holding
    assert token is not None
    return token


def flip_refusal(state: State, seat: int, action: Flip) -> GameRefusal | None:
    if action.token not in state.table:
        return missing_token_refusal(state, action.token)
    return GameRefusal.UNDER_THE_CAT if cat.covers(state, action.token) else None


def flip(step: GameStep, seat: int, action: Flip) -> None:
    token = step.state.table[action.token]
    turned_up = token.underside or step.state.unseen[token.id]
    step.emit(TokenFlipped(seat, token.id, turned_up, token.colour, underside=token.dish))


def grab_refusal(state: State, seat: int, action: Grab) -> GameRefusal | None:
    token = state.table.get(action.token)
    if token is None:
        return missing_token_refusal(state, action.token)
    if state.players[seat].holding:
        return GameRefusal.HAND_FULL
    if cat.covers(state, token.id):
        return GameRefusal.UNDER_THE_CAT
    if token.underside is None and needs_both_sides_seen(state.today):
        return GameRefusal.UNDERSIDE_NOT_SEEN
    return None


def grab(step: GameStep, seat: int, action: Grab) -> None:
    state, token = step.state, step.state.table[action.token]
    if state.today == EventId.PENGUINS and state.players[seat].finger_on != token.id:
        step.emit(TokenTouched(seat, token.id, token.dish, token.colour))
    else:
        step.emit(TokenGrabbed(seat, token.id, token.dish, token.colour))


def drop_refusal(state: State, seat: int, action: Drop) -> GameRefusal | None:
    return None if state.players[seat].holding else GameRefusal.HAND_EMPTY


def drop(step: GameStep, seat: int, action: Drop) -> None:
    token = held_by(step.state, seat)
    step.emit(TokenDropped(seat, token.id, token.dish, token.colour))


def point_refusal(state: State, seat: int, action: Point) -> GameRefusal | None:
    if action.sung and state.today != EventId.KARAOKE_NIGHT:
        return GameRefusal.NOT_TODAY
    return None if action.token in state.table else missing_token_refusal(state, action.token)


def point(step: GameStep, seat: int, action: Point) -> None:
    token = step.state.table[action.token]
    step.emit(TokenPointedAt(seat, token.id, token.dish, token.colour, action.sung))
