"""Customers, and the lines in which they wait."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from domain.games.souvlaki_wars.pieces.cards import CustomerCard, CustomerId, Food
from domain.values import Value

MIN_WALK_OUT_PENALTY = 2


class Customer(Value, frozen=True):
    """Somebody on offer or in a line, with what they now want and give."""

    id: CustomerId
    order: tuple[Food, ...]
    money: int
    reputation: int
    phone: bool = False
    big: bool = False
    anxious: bool = False
    tip: Annotated[int, Meta(description="Paid on top of `money`, this round only.")] = 0
    printed: Annotated[
        tuple[CustomerCard, ...],
        Meta(description="The cards behind a Big Order or a copied order; otherwise empty."),
    ] = ()

    @property
    def cards(self) -> tuple[CustomerCard, ...]:
        """List the cards to discard when this customer leaves."""
        return self.printed or (CustomerCard(self.id, self.order, self.money, self.reputation),)

    def copying(self, other: "Customer") -> "Customer":
        return replace(
            self,
            order=other.order,
            money=other.money,
            reputation=other.reputation,
            printed=self.cards,
        )


Line = tuple[Customer, ...]


def arriving(card: CustomerCard, *, phone: bool = False) -> Customer:
    big = not card.order
    return Customer(card.id, card.order, card.money, card.reputation, phone or big, big)


def big_order(marker: CustomerCard, cards: Sequence[CustomerCard]) -> Customer:
    return Customer(
        id=marker.id,
        order=tuple(food for card in cards for food in card.order),
        money=sum(card.money for card in cards),
        reputation=sum(card.reputation for card in cards),
        phone=True,
        big=True,
        printed=(marker, *cards),
    )


def find(customers: Line, customer_id: str) -> Customer | None:
    for customer in customers:
        if customer.id == customer_id:
            return customer
    return None


def without(customers: Line, customer_id: str) -> Line:
    return tuple([customer for customer in customers if customer.id != customer_id])


def less(foods: tuple[Food, ...], taken: tuple[Food, ...]) -> tuple[Food, ...]:
    """Subtract foods: what an order lacks given a counter, or a counter keeps after an order."""
    if not taken:
        return foods
    left = list(foods)
    for food in taken:
        if food in left:
            left.remove(food)
    return tuple(left)


def walk_out_penalty(customer: Customer) -> int:
    """Bad news travels: even a customer who brings no reputation costs some."""
    return max(MIN_WALK_OUT_PENALTY, 2 * customer.reputation)
