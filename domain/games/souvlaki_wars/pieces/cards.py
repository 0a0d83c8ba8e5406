"""The three kinds of card, and the words printed on them."""

from functools import cached_property
from operator import attrgetter
from typing import Annotated, Literal

from msgspec import Meta

from domain.values import Value

Food = Literal["gyros", "souvlaki", "fries", "soda"]
Deck = Literal["food", "customers", "events"]
EffectId = Literal[
    "plans_are_off",
    "dirty_store",
    "wrong_number",
    "ill_have_the_same",
    "generous_tip",
    "queue_jumper",
    "smell_of_the_grill",
    "try_next_door",
    "prank_call",
    "in_a_hurry",
    "free_ouzo",
    "health_inspector",
    "rave_review",
    "market_day",
]

OwnerId = Annotated[str, Meta(min_length=1, max_length=64, examples=["gyros_express"])]
FoodCardId = Annotated[str, Meta(max_length=64, examples=["f12"])]
CustomerId = Annotated[str, Meta(max_length=64, examples=["k3"])]
EventCardId = Annotated[str, Meta(max_length=64, examples=["e7"])]

by_id = attrgetter("id")


class FoodCard(Value, frozen=True):
    """A Food card. Playing it puts all its foods on the counter."""

    id: FoodCardId
    foods: tuple[Food, ...]


class CustomerCard(Value, frozen=True):
    """A Customer card as printed. That of a Big Telephone Order has an empty order."""

    id: CustomerId
    order: tuple[Food, ...]
    money: int
    reputation: int


class EventCard(Value, frozen=True):
    """An Unforeseen Events card."""

    id: EventCardId
    effect: EffectId


class Piles(Value, frozen=True):
    """A pile of each kind of card."""

    food: tuple[FoodCard, ...] = ()
    customers: tuple[CustomerCard, ...] = ()
    events: tuple[EventCard, ...] = ()


class Hand(Value, frozen=True, dict=True, gc=True):
    """The cards that only their holder sees."""

    food: tuple[FoodCard, ...] = ()
    events: tuple[EventCard, ...] = ()

    # Every card is looked up to list the legal actions, and a hand may hold a whole deck.

    @cached_property
    def food_by_id(self) -> dict[FoodCardId, FoodCard]:
        return {card.id: card for card in self.food}

    @cached_property
    def events_by_id(self) -> dict[EventCardId, EventCard]:
        return {card.id: card for card in self.events}
