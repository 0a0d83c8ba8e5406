"""Filling orders, and taking stars for them."""

from collections.abc import Iterator

from domain.games.panic_diner.actions import (
    CompleteOrder,
    Compliment,
    Place,
    PlaceForGuest,
    TakeBack,
)
from domain.games.panic_diner.events import (
    Complimented,
    GameStep,
    OrderCompleted,
    TokenPlaced,
    TokenPlacedForGuest,
    TokenTakenBack,
    VisitorSeated,
)
from domain.games.panic_diner.pieces import Token, VisitorCard, plate_for, served
from domain.games.panic_diner.refusals import GameRefusal
from domain.games.panic_diner.rules.challenges import (
    EventId,
    is_next_course,
    lacks_extra,
    server_of,
    star_refusal,
)
from domain.games.panic_diner.rules.hands import held_by
from domain.games.panic_diner.state import State


def place_refusal(state: State, seat: int, action: Place) -> GameRefusal | None:
    owner, token = action.seat, state.players[seat].holding
    if owner >= len(state.players):
        return GameRefusal.NO_SUCH_SEAT
    if token is None:
        return GameRefusal.HAND_EMPTY
    card = state.players[owner].card
    if card is None:
        return GameRefusal.NO_CARD
    plate = plate_for(token, card.plates)
    if plate is None:
        if not (lacks_extra(card, state.today) and _orders_dish(card, token)):
            return GameRefusal.NO_MATCHING_PLATE
        return None if seat == owner else GameRefusal.NOT_YOUR_CARD
    server = server_of(card.plates[plate], owner, state.today, state.appointed, len(state.players))
    if seat != server:
        by_role = seat == owner and server == state.appointed
        return GameRefusal.NOT_YOUR_ROLE if by_role else GameRefusal.NOT_YOUR_CARD
    return None if is_next_course(card, plate, state.today) else GameRefusal.OUT_OF_ORDER


def _orders_dish(card: VisitorCard, token: Token) -> bool:
    return any(plate.dish == token.dish for plate in card.plates)


def place(step: GameStep, seat: int, action: Place) -> None:
    token = held_by(step.state, seat)
    plate = plate_for(token, _card_of(step.state, action.seat).plates)
    step.emit(TokenPlaced(seat, token.id, token.dish, token.colour, action.seat, plate))


def place_for_guest_refusal(state: State, seat: int, action: PlaceForGuest) -> GameRefusal | None:
    token = state.players[seat].holding
    if not state.guest_plates:
        return GameRefusal.NOT_TODAY
    if token is None:
        return GameRefusal.HAND_EMPTY
    if plate_for(token, state.guest_plates) is None:
        return GameRefusal.NO_MATCHING_PLATE
    return None


def place_for_guest(step: GameStep, seat: int, action: PlaceForGuest) -> None:
    token = held_by(step.state, seat)
    plate = plate_for(token, step.state.guest_plates)
    assert plate is not None
    step.emit(TokenPlacedForGuest(seat, token.id, token.dish, token.colour, plate))


def within_reach(state: State, seat: int) -> Iterator[Token]:
    """List the served tokens that a seat may take back."""
    if card := state.players[seat].card:
        yield from card.tokens()
    yield from served(state.guest_plates)


def take_back_refusal(state: State, seat: int, action: TakeBack) -> GameRefusal | None:
    if any(token.id == action.token for token in within_reach(state, seat)):
        return None
    return GameRefusal.NOT_ON_YOUR_CARD


def take_back(step: GameStep, seat: int, action: TakeBack) -> None:
    token = next(token for token in within_reach(step.state, seat) if token.id == action.token)
    step.emit(TokenTakenBack(seat, token.id, token.dish, token.colour))


def complete_refusal(state: State, seat: int, action: CompleteOrder) -> GameRefusal | None:
    if unfilled := _unfilled(state, seat):
        return unfilled
    if not state.stars_left:
        return GameRefusal.NO_STARS_LEFT
    return star_refusal(state, state.players[seat])


def complete(step: GameStep, seat: int, action: CompleteOrder) -> None:
    _send_to_washer(step, seat)


def compliment_refusal(state: State, seat: int, action: Compliment) -> GameRefusal | None:
    if state.today != EventId.VALENTINES_DAY:
        return GameRefusal.NOT_TODAY
    if action.seat >= len(state.players):
        return GameRefusal.NO_SUCH_SEAT
    if unfilled := _unfilled(state, seat):
        return unfilled
    if action.seat == seat or _unfilled(state, action.seat):
        return GameRefusal.PARTNER_NOT_READY
    if state.players[seat].complimenting == action.seat:
        return GameRefusal.ALREADY_COMPLIMENTED
    return None


def compliment(step: GameStep, seat: int, action: Compliment) -> None:
    step.emit(Complimented(seat, action.seat))
    if step.state.players[action.seat].complimenting == seat:
        # A lone last star goes to the seat that spoke first.
        _send_to_washer(step, action.seat)
        _send_to_washer(step, seat)


def seat_visitors(step: GameStep) -> None:
    """Each seat without a visitor turns up its face-down card, or else draws while it can."""
    for waiter in step.state.players:
        state = step.state
        if waiter.card is None and (waiter.has_face_down_card or state.stack):
            card = state.face_down[waiter.seat] or step.rng.choice(state.stack)
            step.emit(VisitorSeated(waiter.seat, state.visitors[card]))


def _unfilled(state: State, seat: int) -> GameRefusal | None:
    card = state.players[seat].card
    if card is None:
        return GameRefusal.NO_CARD
    if not card.is_full:
        return GameRefusal.ORDER_NOT_FULL
    return GameRefusal.EXTRA_NEEDED if lacks_extra(card, state.today) else None


def _send_to_washer(step: GameStep, seat: int) -> None:
    state, card = step.state, _card_of(step.state, seat)
    star = state.stars_left > 0 and not state.guest_plates
    owes_shout = state.today == EventId.WORLD_CUP_FINAL
    step.emit(OrderCompleted(seat, card.id, card.name, star, owes_shout))


def _card_of(state: State, seat: int) -> VisitorCard:
    card = state.players[seat].card
    assert card is not None
    return card
