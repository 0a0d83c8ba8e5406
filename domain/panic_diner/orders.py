"""Filling orders, and taking stars for them."""

from collections.abc import Iterator

from domain.panic_diner.actions import CompleteOrder, Compliment, Place, PlaceForGuest, TakeBack
from domain.panic_diner.challenges import (
    EventId,
    is_next_course,
    lacks_extra,
    server_of,
    star_refusal,
)
from domain.panic_diner.events import (
    Complimented,
    DinerStep,
    OrderCompleted,
    TokenPlaced,
    TokenPlacedForGuest,
    TokenTakenBack,
    VisitorSeated,
)
from domain.panic_diner.hands import held_by
from domain.panic_diner.pieces import Token, VisitorCard, plate_for, served
from domain.panic_diner.refusals import DinerRefusal
from domain.panic_diner.state import State


def place_refusal(state: State, seat: int, action: Place) -> DinerRefusal | None:
    owner, token = action.seat, state.players[seat].holding
    if owner >= len(state.players):
        return DinerRefusal.NO_SUCH_SEAT
    if token is None:
        return DinerRefusal.HAND_EMPTY
    card = state.players[owner].card
    if card is None:
        return DinerRefusal.NO_CARD
    plate = plate_for(token, card.plates)
    if plate is None:
        if not (lacks_extra(card, state.today) and _orders_dish(card, token)):
            return DinerRefusal.NO_MATCHING_PLATE
        return None if seat == owner else DinerRefusal.NOT_YOUR_CARD
    server = server_of(card.plates[plate], owner, state.today, state.appointed, len(state.players))
    if seat != server:
        by_role = seat == owner and server == state.appointed
        return DinerRefusal.NOT_YOUR_ROLE if by_role else DinerRefusal.NOT_YOUR_CARD
    return None if is_next_course(card, plate, state.today) else DinerRefusal.OUT_OF_ORDER


def _orders_dish(card: VisitorCard, token: Token) -> bool:
    return any(plate.dish == token.dish for plate in card.plates)


def place(step: DinerStep, seat: int, action: Place) -> None:
    token = held_by(step.state, seat)
    plate = plate_for(token, _card_of(step.state, action.seat).plates)
    step.emit(TokenPlaced(seat, token.id, token.dish, token.colour, action.seat, plate))


def place_for_guest_refusal(state: State, seat: int, action: PlaceForGuest) -> DinerRefusal | None:
    token = state.players[seat].holding
    if not state.guest_plates:
        return DinerRefusal.NOT_TODAY
    if token is None:
        return DinerRefusal.HAND_EMPTY
    if plate_for(token, state.guest_plates) is None:
        return DinerRefusal.NO_MATCHING_PLATE
    return None


def place_for_guest(step: DinerStep, seat: int, action: PlaceForGuest) -> None:
    token = held_by(step.state, seat)
    plate = plate_for(token, step.state.guest_plates)
    assert plate is not None
    step.emit(TokenPlacedForGuest(seat, token.id, token.dish, token.colour, plate))


def within_reach(state: State, seat: int) -> Iterator[Token]:
    """The served tokens that a seat may take back."""
    if card := state.players[seat].card:
        yield from card.tokens()
    yield from served(state.guest_plates)


def take_back_refusal(state: State, seat: int, action: TakeBack) -> DinerRefusal | None:
    if any(token.id == action.token for token in within_reach(state, seat)):
        return None
    return DinerRefusal.NOT_ON_YOUR_CARD


def take_back(step: DinerStep, seat: int, action: TakeBack) -> None:
    token = next(token for token in within_reach(step.state, seat) if token.id == action.token)
    step.emit(TokenTakenBack(seat, token.id, token.dish, token.colour))


def complete_refusal(state: State, seat: int, action: CompleteOrder) -> DinerRefusal | None:
    if unfilled := _unfilled(state, seat):
        return unfilled
    if not state.stars_left:
        return DinerRefusal.NO_STARS_LEFT
    return star_refusal(state, state.players[seat])


def complete(step: DinerStep, seat: int, action: CompleteOrder) -> None:
    _send_to_washer(step, seat)


def compliment_refusal(state: State, seat: int, action: Compliment) -> DinerRefusal | None:
    if state.today != EventId.VALENTINES_DAY:
        return DinerRefusal.NOT_TODAY
    if action.seat >= len(state.players):
        return DinerRefusal.NO_SUCH_SEAT
    if unfilled := _unfilled(state, seat):
        return unfilled
    if action.seat == seat or _unfilled(state, action.seat):
        return DinerRefusal.PARTNER_NOT_READY
    if state.players[seat].complimenting == action.seat:
        return DinerRefusal.ALREADY_COMPLIMENTED
    return None


def compliment(step: DinerStep, seat: int, action: Compliment) -> None:
    step.emit(Complimented(seat, action.seat))
    if step.state.players[action.seat].complimenting == seat:
        # A lone last star goes to the seat that spoke first.
        _send_to_washer(step, action.seat)
        _send_to_washer(step, seat)


def seat_visitors(step: DinerStep) -> None:
    """Each seat without a visitor turns up its face-down card, or else draws while it can."""
    for waiter in step.state.players:
        state = step.state
        if waiter.card is None and (waiter.has_face_down_card or state.stack):
            card = state.face_down[waiter.seat] or step.rng.choice(state.stack)
            step.emit(VisitorSeated(waiter.seat, state.visitors[card]))


def _unfilled(state: State, seat: int) -> DinerRefusal | None:
    card = state.players[seat].card
    if card is None:
        return DinerRefusal.NO_CARD
    if not all(plate.token for plate in card.plates):
        return DinerRefusal.ORDER_NOT_FULL
    return DinerRefusal.EXTRA_NEEDED if lacks_extra(card, state.today) else None


def _send_to_washer(step: DinerStep, seat: int) -> None:
    state, card = step.state, _card_of(step.state, seat)
    star = state.stars_left > 0 and not state.guest_plates
    owes_shout = state.today == EventId.WORLD_CUP_FINAL
    step.emit(OrderCompleted(seat, card.id, card.name, star, owes_shout))


def _card_of(state: State, seat: int) -> VisitorCard:
    card = state.players[seat].card
    assert card is not None
    return card
