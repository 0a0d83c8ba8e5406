"""Chilling desserts, one plate and one level at a time."""

from collections.abc import Iterator

from domain.games.kitchen_rush.actions import Chill
from domain.games.kitchen_rush.events import GameStep
from domain.games.kitchen_rush.events.work import PlateChilled
from domain.games.kitchen_rush.pieces import MAX_CHILLING
from domain.games.kitchen_rush.refusals import GameRefusal
from domain.games.kitchen_rush.rules.dishes import is_ready_to_chill
from domain.games.kitchen_rush.rules.stations.plates import plates_of, workable
from domain.games.kitchen_rush.state import Dish, State


def candidates(state: State, seat: int) -> Iterator[Chill]:
    return map(Chill, plates_of(state, seat))


def chill_refusal(state: State, seat: int, action: Chill) -> GameRefusal | None:
    dish = workable(state, seat, action.plate)
    if not isinstance(dish, Dish):
        return dish
    if dish.chilled == MAX_CHILLING:
        return GameRefusal.FULLY_CHILLED
    return None if is_ready_to_chill(dish) else GameRefusal.NOT_READY_TO_CHILL


def chill(step: GameStep, seat: int, action: Chill) -> None:
    dish = workable(step.state, seat, action.plate)
    assert isinstance(dish, Dish)
    step.emit(PlateChilled(seat, action.plate, dish.chilled + 1))
