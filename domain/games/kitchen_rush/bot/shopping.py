"""Deciding what to buy."""

from typing import cast

from domain.games.kitchen_rush.actions import Buy
from domain.games.kitchen_rush.bot.plan import Plan
from domain.games.kitchen_rush.bot.work import HOME, LOT, asked_at, to_buy
from domain.games.kitchen_rush.pieces import FLAVOURS, SPICES, Food, Ingredient, Storeroom

KEPT_IN_STOCK: dict[Food, float] = {
    "meat": 2,
    "vegetables": 2,
    "bread": 1.5,
    "cream": 1,
    "fruit": 1,
    "white": 1,
    "cheese": 1,
    "pasta": 0.7,
    "salad": 0.7,
    "black": 0.7,
    "green": 0.7,
    "vanilla": 0.7,
    "chocolate": 0.7,
    "strawberry": 0.7,
    "cocoa": 0.5,
    "yellow": 0.3,
    "red": 0.3,
}
"""For each player: about what a shift uses."""


def needed(plan: Plan) -> list[Food]:
    """List the food to buy for the open orders."""
    return [food for food in plan.shopping if plan.view.supply[food]]


def foreseen(plan: Plan) -> list[Food]:
    """List the food to buy for the open orders, then for the seated patrons."""
    view = plan.view
    short = to_buy(view, [*plan.works.values(), *map(asked_at, view.tables)])
    return [food for food in short if view.supply[food]]


def running_low(plan: Plan) -> list[Food]:
    """List the foods that are low in stock, the scarcest first."""
    on_sale = [food for food in KEPT_IN_STOCK if plan.view.supply.get(food)]
    low = [food for food in on_sale if _fullness(plan, food, []) < 1]
    return sorted(low, key=lambda food: _fullness(plan, food, []))


def purchase(plan: Plan, first: Food) -> Buy:
    """Choose a purchase that includes this food, filled up with what will be needed next."""
    lot = LOT[first]
    if len(lot.foods) == 1:
        return Buy(cast("Ingredient", first), cast("Storeroom", HOME[first]))
    supply = plan.view.supply
    basket = [food for food in foreseen(plan) if food in lot.foods][: lot.pieces]
    while len(basket) < lot.pieces:
        on_sale = [food for food in lot.foods if supply.get(food, 0) > basket.count(food)]
        basket.append(min(on_sale, key=lambda f: _fullness(plan, f, basket), default=first))
    return Buy(
        spices=tuple(food for food in basket if food in SPICES),
        scoops=tuple(food for food in basket if food in FLAVOURS),
    )


def _fullness(plan: Plan, food: Food, basket: list[Food]) -> float:
    claimed = sum(work.food.count(food) for work in plan.works.values())
    free = plan.view.stores[HOME[food]][food] + basket.count(food) - claimed
    return free / (KEPT_IN_STOCK[food] * len(plan.view.chefs))
