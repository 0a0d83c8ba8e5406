"""A content pack: the owners and the faces of the cards."""

from typing import Annotated

from msgspec import Meta

from domain.games.souvlaki_wars.pieces.cards import EffectId, Food, OwnerId
from domain.ruleset import MAX_PIECES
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
