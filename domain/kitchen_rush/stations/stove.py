"""Cooking, one plate and one level at a time."""

from collections.abc import Iterator

from domain.kitchen_rush.actions import Cook
from domain.kitchen_rush.events import KitchenStep
from domain.kitchen_rush.events.work import PlateCooked
from domain.kitchen_rush.refusals import No
from domain.kitchen_rush.state import Dish, State
from domain.kitchen_rush.stations.plates import plates_of, workable
from domain.kitchen_rush.words import MAX_COOKING


def candidates(state: State, seat: int) -> Iterator[Cook]:
    return map(Cook, plates_of(state, seat))


def may_cook(state: State, seat: int, action: Cook) -> No | None:
    dish = workable(state, seat, action.plate)
    if not isinstance(dish, Dish):
        return dish
    return No.FULLY_COOKED if dish.cooked == MAX_COOKING else None


def cook(step: KitchenStep, seat: int, action: Cook) -> None:
    dish = workable(step.state, seat, action.plate)
    assert isinstance(dish, Dish)
    step.emit(PlateCooked(seat, action.plate, dish.cooked + 1))
