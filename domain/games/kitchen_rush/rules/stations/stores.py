"""Fetching from the storerooms, the spice bag and the freezer."""

from collections.abc import Iterator
from typing import cast

from domain.games.kitchen_rush.actions import TakeIngredient, TakeScoop, TakeSpice
from domain.games.kitchen_rush.events import GameStep
from domain.games.kitchen_rush.events.work import FoodTaken
from domain.games.kitchen_rush.pieces import FLAVOURS, INGREDIENTS, SPICES, Food, Store
from domain.games.kitchen_rush.refusals import GameRefusal
from domain.games.kitchen_rush.rules.dishes import is_ready_for_scoops
from domain.games.kitchen_rush.rules.stations.plates import plates_of, workable
from domain.games.kitchen_rush.state import Dish, State

Fetch = TakeIngredient | TakeSpice | TakeScoop


def storeroom_candidates(state: State, seat: int) -> Iterator[TakeIngredient]:
    at_hand = [food for food in INGREDIENTS if _is_at_hand(state, seat, food)]
    return (TakeIngredient(food, plate) for plate in plates_of(state, seat) for food in at_hand)


def spice_candidates(state: State, seat: int) -> Iterator[TakeSpice]:
    at_hand = [food for food in SPICES if _is_at_hand(state, seat, food)]
    return (TakeSpice(food, plate) for plate in plates_of(state, seat) for food in at_hand)


def freezer_candidates(state: State, seat: int) -> Iterator[TakeScoop]:
    return (TakeScoop(food, plate) for plate in plates_of(state, seat) for food in FLAVOURS)


def fetch_refusal(state: State, seat: int, action: Fetch) -> GameRefusal | None:
    dish = workable(state, seat, action.plate)
    if not isinstance(dish, Dish):
        return dish
    if dish.cooked and isinstance(action, TakeIngredient):
        return GameRefusal.ALREADY_COOKED
    return None if _is_at_hand(state, seat, _food(action)) else GameRefusal.OUT_OF_STOCK


def fetch(step: GameStep, seat: int, action: Fetch) -> None:
    state, food = step.state, _food(action)
    store = _visited(state, seat)
    dish = workable(state, seat, action.plate)
    assert isinstance(dish, Dish)
    melts = isinstance(action, TakeScoop) and not is_ready_for_scoops(dish)
    source = store if state.stores[store][food] else None
    step.emit(FoodTaken(seat, action.plate, food, source, melts))


def _food(action: Fetch) -> Food:
    if isinstance(action, TakeIngredient):
        return action.ingredient
    return action.spice if isinstance(action, TakeSpice) else action.flavour


def _visited(state: State, seat: int) -> Store:
    task = state.chefs[seat].task
    assert task
    return cast("Store", task.station)


def _is_at_hand(state: State, seat: int, food: Food) -> bool:
    stock = state.stores[_visited(state, seat)].get(food)
    if stock != 0:
        return stock is not None
    task = state.chefs[seat].task
    return bool(task and task.from_supply and state.supply[food])
