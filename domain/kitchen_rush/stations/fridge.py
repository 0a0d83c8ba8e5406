"""Chilling desserts, one plate and one level at a time."""

from collections.abc import Iterator

from domain.kitchen_rush.actions import Chill
from domain.kitchen_rush.dishes import is_ready_to_chill
from domain.kitchen_rush.events import KitchenStep
from domain.kitchen_rush.events.work import PlateChilled
from domain.kitchen_rush.refusals import No
from domain.kitchen_rush.state import Dish, State
from domain.kitchen_rush.stations.plates import plates_of, workable
from domain.kitchen_rush.words import MAX_CHILLING


def candidates(state: State, seat: int) -> Iterator[Chill]:
    return map(Chill, plates_of(state, seat))


def may_chill(state: State, seat: int, action: Chill) -> No | None:
    dish = workable(state, seat, action.plate)
    if not isinstance(dish, Dish):
        return dish
    if dish.chilled == MAX_CHILLING:
        return No.FULLY_CHILLED
    return None if is_ready_to_chill(dish) else No.NOT_READY_TO_CHILL


def chill(step: KitchenStep, seat: int, action: Chill) -> None:
    dish = workable(step.state, seat, action.plate)
    assert isinstance(dish, Dish)
    step.emit(PlateChilled(seat, action.plate, dish.chilled + 1))
