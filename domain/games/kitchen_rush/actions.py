"""What a player can ask to do."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import force_setattr

from domain.games.kitchen_rush.pieces import (
    FLAVOURS,
    SIZES,
    SPICES,
    CardId,
    Flavour,
    HourglassId,
    Ingredient,
    InvestmentId,
    OrderId,
    PlateId,
    Size,
    Spice,
    Station,
    Store,
    Storeroom,
    TableNumber,
)
from domain.values import Action

# Lists in actions are sorted, so that any order matches the entry in `legal_actions`.


class Ready(Action, frozen=True):
    """Be done with the set-up, the break or the investments."""


class Invest(Action, frozen=True):
    """Pay for one of the investments on offer."""

    investment: InvestmentId


class StockUp(Action, frozen=True, tag="stock"):
    """In a Star Kitchen's set-up, pay to fill a storeroom, the spice bag or the freezer."""

    store: Store


class PlaceHourglass(Action, frozen=True):
    """Turn an hourglass over on a free space, which opens that station's task."""

    hourglass: HourglassId
    station: Station
    specialist_card: CardId | None = None


class UseTraining(Action, frozen=True):
    """Open the task on your training card without an hourglass, once a shift."""


class Greet(Action, frozen=True):
    """At reception, seat the next patron, who pays for a drink."""


class ThrowOut(Action, frozen=True):
    """At reception, replace the patron at a table with the next one."""

    table: TableNumber


class TakeOrder(Action, frozen=True):
    """In the dining room, take a patron's card and up to one clean plate for each of its dishes."""

    table: TableNumber
    sizes: Annotated[tuple[Size, ...], Meta(max_length=2)]

    def __post_init__(self) -> None:
        force_setattr(self, "sizes", tuple(sorted(self.sizes, key=SIZES.index)))


class ServeOrder(Action, frozen=True):
    """In the dining room, serve one of your orders before the shift ends, for a tip."""

    order: OrderId


class OfferSundaes(Action, frozen=True):
    """In the dining room, sell a sundae to each of two seated patrons."""

    tables: Annotated[tuple[TableNumber, ...], Meta(min_length=2, max_length=2, examples=[[0, 1]])]

    def __post_init__(self) -> None:
        force_setattr(self, "tables", tuple(sorted(self.tables)))


class TakePlate(Action, frozen=True):
    """Take a clean plate for an order that lacks one. This needs no hourglass."""

    order: OrderId
    size: Size


class TakeIngredient(Action, frozen=True):
    """In a storeroom, put an ingredient on one of your plates that is not yet cooked."""

    ingredient: Ingredient
    plate: PlateId


class TakeSpice(Action, frozen=True):
    """At the spice bag, put a spice on one of your plates."""

    spice: Spice
    plate: PlateId


class TakeScoop(Action, frozen=True):
    """At the freezer, put a scoop of ice cream on one of your plates."""

    flavour: Flavour
    plate: PlateId


class Cook(Action, frozen=True):
    """At the stove, cook one of your plates one level more."""

    plate: PlateId


class Chill(Action, frozen=True):
    """At the fridge, chill one of your cooked and spiced plates one level more."""

    plate: PlateId


class WashPlate(Action, frozen=True):
    """At the sink, wash a dirty plate."""

    size: Size


class Scrap(Action, frozen=True):
    """Throw away what is on one of your plates and put it by the sink. This needs no hourglass."""

    plate: PlateId


class Buy(Action, frozen=True):
    """At the market, buy an `ingredient` for a `store`, or `spices`, or `scoops`."""

    ingredient: Ingredient | None = None
    store: Storeroom | None = None
    spices: Annotated[tuple[Spice, ...], Meta(max_length=3)] = ()
    scoops: Annotated[tuple[Flavour, ...], Meta(max_length=3)] = ()

    def __post_init__(self) -> None:
        force_setattr(self, "spices", tuple(sorted(self.spices, key=SPICES.index)))
        force_setattr(self, "scoops", tuple(sorted(self.scoops, key=FLAVOURS.index)))


GameAction = (
    Ready
    | Invest
    | StockUp
    | PlaceHourglass
    | UseTraining
    | Greet
    | ThrowOut
    | TakeOrder
    | ServeOrder
    | OfferSundaes
    | TakePlate
    | TakeIngredient
    | TakeSpice
    | TakeScoop
    | Cook
    | Chill
    | WashPlate
    | Scrap
    | Buy
)
