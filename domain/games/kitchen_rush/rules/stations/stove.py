"""Cooking, one plate and one level at a time."""

from collections.abc import Iterator

from domain.games.kitchen_rush.actions import Cook
from domain.games.kitchen_rush.events import GameStep
from domain.games.kitchen_rush.events.work import PlateCooked
from domain.games.kitchen_rush.pieces import MAX_COOKING
from domain.games.kitchen_rush.refusals import GameRefusal
from domain.games.kitchen_rush.rules.stations.plates import plates_of, workable
from domain.games.kitchen_rush.state import Dish, State


def candidates(state: State, seat: int) -> Iterator[Cook]:
    return map(Cook, plates_of(state, seat))


def cook_refusal(state: State, seat: int, action: Cook) -> GameRefusal | None:
    dish = workable(state, seat, action.plate)
    if not isinstance(dish, Dish):
        return dish
    return GameRefusal.FULLY_COOKED if dish.cooked == MAX_COOKING else None


def cook(step: GameStep, seat: int, action: Cook) -> None:
    dish = workable(step.state, seat, action.plate)
    assert isinstance(dish, Dish)
    step.emit(PlateCooked(seat, action.plate, dish.cooked + 1))
