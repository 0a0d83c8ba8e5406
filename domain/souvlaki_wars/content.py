"""A content pack: the owners and the faces of the cards."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Annotated

from msgspec import Meta

from domain.errors import Problem, reject
from domain.ruleset import MAX_PIECES, Terms
from domain.souvlaki_wars.cards import (
    CustomerCard,
    EffectId,
    EventCard,
    Food,
    FoodCard,
    OwnerId,
    Piles,
    by_id,
)
from domain.souvlaki_wars.options import Options
from domain.values import Form

MIN_PLAYERS, MAX_PLAYERS = 2, 4

Name = Annotated[str, Meta(min_length=1, max_length=200)]
Amount = Annotated[int, Meta(ge=0, le=1_000_000)]
Count = Annotated[int, Meta(ge=0, le=MAX_PIECES)]
Foods = Annotated[tuple[Food, ...], Meta(min_length=1, max_length=20)]
House = Annotated[bool, Meta(description="Invented for this project, wholly or in part.")]


class Supplies(Form, frozen=True):
    """What an owner pays for more Food cards, and how many come."""

    cost: Amount
    cards: Count


class Advert(Form, frozen=True):
    """What an owner pays to advertise, and the reputation it brings."""

    cost: Amount
    reputation: Amount


class Owner(Form, frozen=True, omit_defaults=True):
    """A restaurant's starting figures and running costs."""

    id: OwnerId
    name: Name
    money: Amount
    reputation: Amount
    upkeep: Amount
    supplies: Supplies
    advert: Advert
    purchases: Annotated[Count, Meta(description="Of each kind, in a round.")]
    house: House = False


class FoodFace(Form, frozen=True, omit_defaults=True):
    """Food cards that look alike."""

    foods: Foods
    copies: Count
    house: House = False


class CustomerFace(Form, frozen=True, omit_defaults=True):
    """Customer cards that look alike."""

    order: Foods
    money: Amount
    reputation: Amount
    copies: Count
    house: House = False


class EventFace(Form, frozen=True, omit_defaults=True):
    """Event cards that look alike."""

    effect: EffectId
    copies: Count
    house: House = False


class Content(Form, frozen=True):
    """The owners and cards that a game of Souvlaki Wars is played with."""

    name: Name
    owners: Annotated[tuple[Owner, ...], Meta(max_length=MAX_PIECES)]
    food: Annotated[tuple[FoodFace, ...], Meta(max_length=MAX_PIECES)]
    customers: Annotated[tuple[CustomerFace, ...], Meta(max_length=MAX_PIECES)]
    big_orders: Count = 0
    events: Annotated[tuple[EventFace, ...], Meta(max_length=MAX_PIECES)] = ()
    house: House = False


GameTerms = Terms[Options, Content]


def content_problems(content: Content) -> Iterator[Problem]:
    if len(content.owners) < MIN_PLAYERS:
        yield Problem("owners", f"a game needs at least {MIN_PLAYERS} owners")
    yield from _owners_alike(content.owners)

    food = sum(face.copies for face in content.food)
    customers = sum(face.copies for face in content.customers)
    events = sum(face.copies for face in content.events)
    if not food:
        yield Problem("food", "a game needs at least one Food card")
    if not customers:
        yield Problem("customers", "a game needs at least one customer with an order")
    for path, count in (("food", food), ("customers", customers), ("events", events)):
        if count > MAX_PIECES:
            yield Problem(path, f"{count} cards are more than the limit of {MAX_PIECES}")


def _owners_alike(owners: tuple[Owner, ...]) -> Iterator[Problem]:
    ids: set[str] = set()
    reputations: set[int] = set()
    for index, owner in enumerate(owners):
        if owner.id in ids:
            yield Problem(f"owners[{index}].id", "another owner has this id")
        if owner.reputation in reputations:
            yield Problem(
                f"owners[{index}].reputation",
                "starting reputations must differ, since they break ties in turn order",
            )
        ids.add(owner.id)
        reputations.add(owner.reputation)


def resolve_options(terms: GameTerms, unattended: bool) -> Options:
    if len(terms.content.owners) < terms.players:
        reject([Problem("content.owners", f"{terms.players} players need an owner each")])
    return terms.options


@lru_cache(maxsize=16)
def box(content: Content, with_events: bool) -> Piles:
    """Every card in the game, sorted by id.

    Cards are numbered in the pack's order. That gives nothing away, because nobody is shown an id
    without its face.
    """
    foods = [face.foods for face in content.food for _ in range(face.copies)]
    orders = [
        (face.order, face.money, face.reputation)
        for face in content.customers
        for _ in range(face.copies)
    ]
    orders += [((), 0, 0)] * content.big_orders
    effects = [face.effect for face in content.events if with_events for _ in range(face.copies)]

    food = (FoodCard(f"f{n}", face) for n, face in enumerate(foods, 1))
    customers = (CustomerCard(f"k{n}", *face) for n, face in enumerate(orders, 1))
    events = (EventCard(f"e{n}", effect) for n, effect in enumerate(effects, 1))
    return Piles(
        food=tuple(sorted(food, key=by_id)),
        customers=tuple(sorted(customers, key=by_id)),
        events=tuple(sorted(events, key=by_id)),
    )
