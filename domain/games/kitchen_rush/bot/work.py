"""Counting work in placements."""

from collections.abc import Iterable
from math import ceil
from typing import NamedTuple

from domain.games.kitchen_rush.pieces import (
    CHEAP_SPICES,
    DEAR_SPICES,
    FLAVOURS,
    HOLDS,
    INGREDIENTS,
    Food,
    Size,
    Store,
)
from domain.games.kitchen_rush.rules.effects import ALLOWANCES, CRATE
from domain.games.kitchen_rush.rules.stations.market import CHEAP_LOT, DEAR_LOT, SCOOP_LOT
from domain.games.kitchen_rush.state import DiningTable
from domain.games.kitchen_rush.view import OrderView, View

HOME: dict[Food, Store] = {
    food: store for store, foods in HOLDS.items() if store != "new_store" for food in foods
}


class Lot(NamedTuple):
    """One purchase: so many pieces, chosen from these foods."""

    foods: tuple[Food, ...]
    pieces: int


_LOTS = (
    *(Lot((ingredient,), CRATE) for ingredient in INGREDIENTS),
    Lot(CHEAP_SPICES, CHEAP_LOT),
    Lot(DEAR_SPICES, DEAR_LOT),
    Lot(FLAVOURS, SCOOP_LOT),
)
LOT = {food: lot for lot in _LOTS for food in lot.foods}


class Work(NamedTuple):
    """What some orders still need."""

    food: tuple[Food, ...] = ()
    plates: tuple[Size, ...] = ()
    levels: int = 0
    """The levels of cooking and chilling still to do."""

    def plus(self, more: "Work") -> "Work":
        return Work(self.food + more.food, self.plates + more.plates, self.levels + more.levels)

    @property
    def placements(self) -> int:
        """Count the placements that only the orders' holder can make."""
        return self.levels + len({HOME[food] for food in self.food})


def left_on(orders: Iterable[OrderView]) -> Work:
    food: tuple[Food, ...] = ()
    plates: tuple[Size, ...] = ()
    levels = 0
    for order in orders:
        for dish in () if order.right or order.served else order.dishes:
            lacks = dish.lacks
            food += lacks.ingredients + lacks.spices + lacks.scoops
            plates += (dish.recipe.size,) if lacks.plate else ()
            levels += lacks.cook + lacks.chill
    return Work(food, plates, levels)


def asked_at(table: DiningTable) -> Work:
    work = Work(table.sundae.scoops, ("sundae",)) if table.sundae else Work()
    for recipe in table.patron.dishes if table.patron else ():
        food = recipe.ingredients + recipe.spices + recipe.scoops
        work = work.plus(Work(food, (recipe.size,), recipe.cook + recipe.chill))
    return work


def covers(view: View, store: Store, food: tuple[Food, ...]) -> bool:
    """Check whether the store has enough of each of these foods that it holds."""
    return all(food.count(name) <= pieces for name, pieces in view.stores[store].items())


def to_buy(view: View, works: Iterable[Work]) -> list[Food]:
    """List the food to buy, piece by piece, the first work's first.

    The new storeroom counts only where it saves the whole trip to the cold one.
    """
    stock = {
        food: n for s, held in view.stores.items() if s != "new_store" for food, n in held.items()
    }
    spare = dict(view.stores.get("new_store", {}))
    short = []
    for work in works:
        wanted = work.food
        if spare and wanted:
            rest = {food: pieces - wanted.count(food) for food, pieces in spare.items()}
            if min(rest.values()) >= 0:
                spare, wanted = rest, tuple([food for food in wanted if food not in rest])
        for food in wanted:
            if stock[food]:
                stock[food] -= 1
            else:
                short.append(food)
    return short


def purchases(short: list[Food]) -> int:
    lots = [LOT[food] for food in short]
    return sum(ceil(lots.count(lot) / lot.pieces) for lot in set(lots))


def to_wash(view: View, works: Iterable[Work]) -> list[Size]:
    """List the plates that must be washed, the first work's first."""
    clean = dict(view.clean_plates)
    short = []
    for work in works:
        for size in work.plates:
            clean[size] -= 1
            if clean[size] < 0:
                short.append(size)
    return short


def washes(short: list[Size]) -> int:
    return ceil(len(short) / ALLOWANCES["sink"])
