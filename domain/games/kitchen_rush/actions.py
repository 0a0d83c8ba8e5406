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
from domain.values import Action, doc

# Lists in actions are sorted, so that any order matches the entry in `legal_actions`.


class Ready(Action, frozen=True):
    """Be done with the set-up, the break or the investments."""


class Invest(Action, frozen=True):
    """Pay for one of the investments on offer."""

    investment: Annotated[InvestmentId, doc("The `investment` of one of the view's `offers`.")]


class StockUp(Action, frozen=True, tag="stock"):
    """In a Star Kitchen's set-up, pay to fill a storeroom, the spice bag or the freezer."""

    store: Annotated[Store, doc("The `store` of one of the view's `stock_offers`.")]


class PlaceHourglass(Action, frozen=True):
    """Turn an hourglass over on a free space, which opens that station's task."""

    hourglass: HourglassId
    station: Annotated[Station, doc("Where to place it.")]
    specialist_card: Annotated[CardId | None, doc("With the specialist, a card to use.")] = None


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
    sizes: Annotated[tuple[Size, ...], Meta(max_length=2), doc("The clean plates to take.")]

    def __post_init__(self) -> None:
        force_setattr(self, "sizes", tuple(sorted(self.sizes, key=SIZES.index)))


class ServeOrder(Action, frozen=True):
    """In the dining room, serve one of your orders before the shift ends, for a tip."""

    order: OrderId


class OfferSundaes(Action, frozen=True):
    """In the dining room, sell a sundae to each of two seated patrons."""

    tables: Annotated[
        tuple[TableNumber, ...],
        Meta(min_length=2, max_length=2, examples=[[0, 1]]),
        doc("The two patrons' tables."),
    ]

    def __post_init__(self) -> None:
        force_setattr(self, "tables", tuple(sorted(self.tables)))


class TakePlate(Action, frozen=True):
    """Take a clean plate for an order that lacks one. This needs no hourglass."""

    order: OrderId
    size: Annotated[Size, doc("The plate's size.")]


class TakeIngredient(Action, frozen=True):
    """In a storeroom, put an ingredient on one of your plates that is not yet cooked."""

    ingredient: Annotated[Ingredient, doc("One that this storeroom holds.")]
    plate: PlateId


class TakeSpice(Action, frozen=True):
    """At the spice bag, put a spice on one of your plates."""

    spice: Annotated[Spice, doc("One that is in the bag.")]
    plate: PlateId


class TakeScoop(Action, frozen=True):
    """At the freezer, put a scoop of ice cream on one of your plates."""

    flavour: Annotated[Flavour, doc("One that is in the freezer.")]
    plate: PlateId


class Cook(Action, frozen=True):
    """At the stove, cook one of your plates one level more."""

    plate: PlateId


class Chill(Action, frozen=True):
    """At the fridge, chill one of your cooked and spiced plates one level more."""

    plate: PlateId


class WashPlate(Action, frozen=True):
    """At the sink, wash a dirty plate."""

    size: Annotated[Size, doc("The plate's size.")]


class Scrap(Action, frozen=True):
    """Throw away what is on one of your plates and put it by the sink. This needs no hourglass."""

    plate: PlateId


class Buy(Action, frozen=True):
    """At the market, buy an `ingredient` for a `store`, or `spices`, or `scoops`."""

    ingredient: Annotated[Ingredient | None, doc("The ingredient to buy a crate of.")] = None
    store: Annotated[Storeroom | None, doc("The storeroom that the crate goes to.")] = None
    spices: Annotated[
        tuple[Spice, ...], Meta(max_length=3), doc("Three cheap spices, or two dear ones.")
    ] = ()
    scoops: Annotated[tuple[Flavour, ...], Meta(max_length=3), doc("Three scoops.")] = ()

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
