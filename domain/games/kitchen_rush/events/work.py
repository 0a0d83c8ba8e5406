"""Events of hourglasses, plates and food."""

from typing import Annotated

from domain.games.kitchen_rush.pieces import (
    CardId,
    Food,
    FromSupply,
    HourglassId,
    PlateId,
    Price,
    Size,
    Station,
    Stock,
    Store,
)
from domain.games.kitchen_rush.state import Task
from domain.values import Event, Seat, doc


class HourglassPlaced(Event, frozen=True):
    """A player turned an hourglass over at a station, and its task opened."""

    seat: Seat
    hourglass: HourglassId
    station: Annotated[Station, doc("Where it was placed.")]
    ends_at_ms: Annotated[int, doc("The game time at which it runs out.")]
    allowance: Annotated[
        int | None, doc("The task's actions, with any left there. Null for any number.")
    ]
    from_supply: FromSupply = False
    specialist_card: Annotated[CardId | None, doc("The specialist card that was used.")] = None


class SandRanOut(Event, frozen=True):
    """An hourglass and its space are free again, and its task is closed."""

    hourglass: HourglassId


class TrainingUsed(Event, frozen=True):
    """A player turned their training card over, and its task opened."""

    seat: Seat
    task: Annotated[Task, doc("The task that is open.")]


class FoodTaken(Event, frozen=True):
    """An ingredient, spice or scoop went onto a plate, from the supply if `store` is null."""

    seat: Seat
    plate: PlateId
    food: Annotated[Food, doc("What was taken.")]
    store: Annotated[Store | None, doc("Where it came from. Null for the supply.")]
    melts: Annotated[bool, doc("Whether it was a scoop that came too early.")] = False


class PlateTaken(Event, frozen=True):
    """A dish got a clean plate."""

    seat: Seat
    plate: PlateId
    size: Annotated[Size, doc("The plate's size.")]


class PlateCooked(Event, frozen=True):
    """A plate was cooked to this level."""

    seat: Seat
    plate: PlateId
    level: Annotated[int, doc("The levels of cooking done.")]


class PlateChilled(Event, frozen=True):
    """A plate was chilled to this level."""

    seat: Seat
    plate: PlateId
    level: Annotated[int, doc("The levels of chilling done.")]


class PlateWashed(Event, frozen=True):
    """A dirty plate is clean again."""

    seat: Seat
    size: Annotated[Size, doc("The plate's size.")]


class PlateScrapped(Event, frozen=True):
    """A plate went to the sink and its food to the supply."""

    seat: Seat
    plate: PlateId


class FoodBought(Event, frozen=True):
    """Food moved from the supply to a store."""

    seat: Seat
    store: Annotated[Store, doc("Where it went.")]
    food: Annotated[Stock, doc("The pieces of each food.")]
    coins: Price


WorkEvent = (
    HourglassPlaced
    | SandRanOut
    | TrainingUsed
    | FoodTaken
    | PlateTaken
    | PlateCooked
    | PlateChilled
    | PlateWashed
    | PlateScrapped
    | FoodBought
)
