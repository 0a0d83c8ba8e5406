"""Shopping. A purchase brings as much of what was asked for as the supply still has."""

from collections.abc import Iterator
from itertools import combinations_with_replacement as handfuls

from domain.games.kitchen_rush.actions import Buy
from domain.games.kitchen_rush.events import GameStep
from domain.games.kitchen_rush.events.work import FoodBought
from domain.games.kitchen_rush.pieces import (
    CHEAP_SPICES,
    DEAR_SPICES,
    FLAVOURS,
    HOLDS,
    INGREDIENTS,
    STOREROOMS,
    Food,
    Store,
)
from domain.games.kitchen_rush.refusals import GameRefusal
from domain.games.kitchen_rush.rules import effects
from domain.games.kitchen_rush.state import State

CHEAP_LOT = 3
DEAR_LOT = 2
SCOOP_LOT = 3


def _catalogue() -> Iterator[tuple[Buy, tuple[Store, tuple[Food, ...]]]]:
    for room in STOREROOMS:
        yield from ((Buy(i, room), (room, (i,))) for i in INGREDIENTS if i in HOLDS[room])
    for spices in (*handfuls(CHEAP_SPICES, CHEAP_LOT), *handfuls(DEAR_SPICES, DEAR_LOT)):
        yield Buy(spices=spices), ("spice_bag", spices)
    for scoops in handfuls(FLAVOURS, SCOOP_LOT):
        yield Buy(scoops=scoops), ("freezer", scoops)


CATALOGUE = dict(_catalogue())
"""Every purchase there is, with where it goes and what it asks for."""


def candidates(state: State, seat: int) -> Iterator[Buy]:
    return iter(CATALOGUE)


def buy_refusal(state: State, seat: int, action: Buy) -> GameRefusal | None:
    if action not in CATALOGUE:
        misplaced = action.ingredient and not (action.spices or action.scoops)
        return GameRefusal.WRONG_STOREROOM if misplaced else GameRefusal.NOT_FOR_SALE
    store, asked = CATALOGUE[action]
    left = [state.supply.get(food) for food in asked]
    if None in left:
        return GameRefusal.NOT_IN_THIS_SCENARIO
    if store not in state.stores:
        return GameRefusal.WRONG_STOREROOM
    if not any(left):
        return GameRefusal.SOLD_OUT
    return GameRefusal.NOT_ENOUGH_MONEY if state.coins < effects.price(state) else None


def buy(step: GameStep, seat: int, action: Buy) -> None:
    state = step.state
    store, asked = CATALOGUE[action]
    each, supply = effects.crate(state) if action.ingredient else 1, state.supply
    got = {food: min(each * asked.count(food), supply[food]) for food in asked if supply[food]}
    step.emit(FoodBought(seat, store, got, effects.price(state)))
