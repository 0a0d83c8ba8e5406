"""Judging a plate against its recipe."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Annotated, TypeVar

from domain.games.kitchen_rush.content import Patron, Recipe, Sundae
from domain.games.kitchen_rush.pieces import Fault, Flavour, Ingredient, Spice
from domain.games.kitchen_rush.state import Dish, Order
from domain.values import Value, doc

T = TypeVar("T")


class Lacks(Value, frozen=True):
    """What a dish still needs."""

    plate: Annotated[bool, doc("Whether it has no plate.")]
    ingredients: Annotated[tuple[Ingredient, ...], doc("The ingredients still to add.")]
    spices: Annotated[tuple[Spice, ...], doc("The spices still to add.")]
    cook: Annotated[int, doc("The levels of cooking left.")]
    chill: Annotated[int, doc("The levels of chilling left.")]
    scoops: Annotated[tuple[Flavour, ...], doc("The scoops still to add.")]


def new_order(patron: Patron, sundae: Sundae | None) -> Order:
    recipes = dict(zip(("main", "side"), patron.dishes, strict=False))
    if sundae:
        recipes["sundae"] = Recipe("sundae", scoops=sundae.scoops)
    dishes = tuple(Dish(f"{patron.id}.{part}", recipe) for part, recipe in recipes.items())
    return Order(patron, sundae, dishes)


def without(these: tuple[T, ...], those: tuple[T, ...]) -> tuple[T, ...]:
    """Subtract `those` from `these`, as multisets."""
    left = list(these)
    for piece in those:
        if piece in left:
            left.remove(piece)
    return tuple(left)


@lru_cache(maxsize=4096)
def lacks(dish: Dish) -> Lacks:
    recipe = dish.recipe
    return Lacks(
        plate=dish.size is None,
        ingredients=without(recipe.ingredients, dish.ingredients),
        spices=without(recipe.spices, dish.spices),
        cook=max(0, recipe.cook - dish.cooked),
        chill=max(0, recipe.chill - dish.chilled),
        scoops=without(recipe.scoops, dish.scoops),
    )


def faults(dish: Dish) -> Iterator[Fault]:
    recipe = dish.recipe
    if dish.size != recipe.size:
        yield "plate"
    if sorted(dish.ingredients) != sorted(recipe.ingredients):
        yield "ingredients"
    if sorted(dish.spices) != sorted(recipe.spices):
        yield "spices"
    if dish.cooked != recipe.cook:
        yield "cooking"
    if dish.chilled != recipe.chill:
        yield "chilling"
    if dish.melted or sorted(dish.scoops) != sorted(recipe.scoops):
        yield "scoops"


def is_right(dish: Dish) -> bool:
    return not any(faults(dish))


def is_ruined(dish: Dish) -> bool:
    """Check whether the dish is wrong in a way that no addition can fix."""
    recipe = dish.recipe
    return bool(
        dish.size not in (None, recipe.size)
        or dish.melted
        or without(dish.ingredients, recipe.ingredients)
        or without(dish.spices, recipe.spices)
        or without(dish.scoops, recipe.scoops)
        or dish.cooked > recipe.cook
        or dish.chilled > recipe.chill
        or (dish.cooked and lacks(dish).ingredients)
    )


def is_ready_to_chill(dish: Dish) -> bool:
    """A dessert that is never cooked is prepared once it has its ingredients."""
    missing = lacks(dish)
    return not (missing.cook or missing.spices or (missing.ingredients and not dish.cooked))


def is_ready_for_scoops(dish: Dish) -> bool:
    return is_ready_to_chill(dish) and not lacks(dish).chill
