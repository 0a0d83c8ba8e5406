"""Seats pick two customers each, there and back, and then each takes a phone order."""

from itertools import islice

from domain.games.souvlaki_wars.actions import GameAction, PickCustomer
from domain.games.souvlaki_wars.events import GameStep
from domain.games.souvlaki_wars.events.rounds import (
    BigOrderFilled,
    BigOrderLapsed,
    BigOrdersSkipped,
    CustomerPicked,
    OfferDiscarded,
    OfferRevealed,
    PhoneOrderTaken,
)
from domain.games.souvlaki_wars.pieces.cards import CustomerCard
from domain.games.souvlaki_wars.pieces.line import Customer, arriving, big_order, find
from domain.games.souvlaki_wars.refusals import GameRefusal
from domain.games.souvlaki_wars.rules.decks import customer_cards
from domain.games.souvlaki_wars.state import State

BIG_ORDER_CARDS = 2


def begin(step: GameStep) -> None:
    order = step.state.order
    picks = order + order[::-1]
    offer = tuple(map(arriving, islice(customer_cards(step), len(picks) + 1)))
    step.emit(OfferRevealed(offer, picks[: len(offer)]))
    if not offer:
        _close(step)


def candidates(state: State, seat: int) -> list[GameAction]:
    return [PickCustomer(customer.id) for customer in state.offer]


def pick_customer_refusal(state: State, seat: int, action: PickCustomer) -> GameRefusal | None:
    return None if find(state.offer, action.customer) else GameRefusal.CUSTOMER_NOT_ON_OFFER


def pick_customer(step: GameStep, seat: int, action: PickCustomer) -> None:
    customer = find(step.state.offer, action.customer)
    assert customer is not None
    step.emit(CustomerPicked(seat, customer))
    if customer.big:
        _fill_big_order(step, seat, customer)
    if not step.state.turns:
        _close(step)


def _fill_big_order(step: GameStep, seat: int, marker: Customer) -> None:
    if cards := _answer_phone(step, BIG_ORDER_CARDS):
        step.emit(BigOrderFilled(seat, big_order(marker.cards[0], cards)))
    else:
        step.emit(BigOrderLapsed(seat, marker))


def _close(step: GameStep) -> None:
    for customer in step.state.offer:
        step.emit(OfferDiscarded(customer))
    for seat in step.state.order:
        for card in _answer_phone(step, 1):
            step.emit(PhoneOrderTaken(seat, arriving(card, phone=True)))


def _answer_phone(step: GameStep, count: int) -> list[CustomerCard]:
    """Draw orders. Big Orders are discarded only afterwards, or a reshuffle could loop on them."""
    orders: list[CustomerCard] = []
    set_aside: list[CustomerCard] = []
    for card in customer_cards(step):
        (orders if card.order else set_aside).append(card)
        if len(orders) == count:
            break
    if set_aside:
        step.emit(BigOrdersSkipped(tuple(set_aside)))
    return orders
