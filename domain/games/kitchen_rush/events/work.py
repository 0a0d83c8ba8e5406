"""Events of hourglasses, plates and food."""

from domain.games.kitchen_rush.pieces import (
    CardId,
    Food,
    HourglassId,
    PlateId,
    Size,
    Station,
    Stock,
    Store,
)
from domain.games.kitchen_rush.state import Task
from domain.values import Event, Seat


class HourglassPlaced(Event, frozen=True):
    """A player turned an hourglass over at a station, and its task opened."""

    seat: Seat
    hourglass: HourglassId
    station: Station
    ends_at_ms: int
    allowance: int | None
    from_supply: bool = False
    specialist_card: CardId | None = None


class SandRanOut(Event, frozen=True):
    """An hourglass and its space are free again, and its task is closed."""

    hourglass: HourglassId


class TrainingUsed(Event, frozen=True):
    """A player turned their training card over, and its task opened."""

    seat: Seat
    task: Task


class FoodTaken(Event, frozen=True):
    """An ingredient, spice or scoop went onto a plate, from the supply if `store` is null."""

    seat: Seat
    plate: PlateId
    food: Food
    store: Store | None
    melts: bool = False


class PlateTaken(Event, frozen=True):
    """A dish got a clean plate."""

    seat: Seat
    plate: PlateId
    size: Size


class PlateCooked(Event, frozen=True):
    """A plate was cooked to this level."""

    seat: Seat
    plate: PlateId
    level: int


class PlateChilled(Event, frozen=True):
    """A plate was chilled to this level."""

    seat: Seat
    plate: PlateId
    level: int


class PlateWashed(Event, frozen=True):
    """A dirty plate is clean again."""

    seat: Seat
    size: Size


class PlateScrapped(Event, frozen=True):
    """A plate went to the sink and its food to the supply."""

    seat: Seat
    plate: PlateId


class FoodBought(Event, frozen=True):
    """Food moved from the supply to a store."""

    seat: Seat
    store: Store
    food: Stock
    coins: int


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
