"""What to do with an open task, best first."""

from collections.abc import Iterator

from domain.games.kitchen_rush import actions as a
from domain.games.kitchen_rush.bot import front_of_house, shopping
from domain.games.kitchen_rush.bot.plan import Plan
from domain.games.kitchen_rush.bot.work import asked_at, to_wash
from domain.games.kitchen_rush.pieces import SIZES
from domain.games.kitchen_rush.view import DishView


def dishes(plan: Plan) -> list[DishView]:
    return [d for order in plan.orders for d in order.dishes if d.size and not d.right]


def can_cook(dish: DishView) -> bool:
    return dish.lacks.cook > 0 and not dish.lacks.ingredients


def is_prepared(dish: DishView) -> bool:
    return not (dish.lacks.ingredients or dish.lacks.spices or dish.lacks.cook)


def can_chill(dish: DishView) -> bool:
    return dish.lacks.chill > 0 and is_prepared(dish)


def can_scoop(dish: DishView) -> bool:
    return bool(dish.lacks.scoops) and is_prepared(dish) and not dish.lacks.chill


def tidy(plan: Plan) -> Iterator[a.GameAction]:
    """List actions that need no hourglass, such as scrapping a dish that someone else ruined."""
    for order in plan.me.orders:
        for dish in order.dishes:
            if dish.ruined:
                yield a.Scrap(dish.plate)
            elif dish.size is None:
                yield a.TakePlate(order.id, dish.recipe.size)


def carry_on(plan: Plan) -> Iterator[a.GameAction]:
    match plan.me.task and plan.me.task.station:
        case "reception":
            yield from _at_reception(plan)
        case "dining_room":
            yield from _in_dining_room(plan)
        case "cold_store" | "new_store" | "dry_store":
            for dish in dishes(plan):
                yield from (a.TakeIngredient(i, dish.plate) for i in dish.lacks.ingredients)
        case "spice_bag":
            for dish in dishes(plan):
                yield from (a.TakeSpice(spice, dish.plate) for spice in dish.lacks.spices)
        case "freezer":
            for dish in filter(can_scoop, dishes(plan)):
                yield from (a.TakeScoop(flavour, dish.plate) for flavour in dish.lacks.scoops)
        case "stove":
            yield from (a.Cook(dish.plate) for dish in dishes(plan) if can_cook(dish))
        case "fridge":
            yield from (a.Chill(dish.plate) for dish in dishes(plan) if can_chill(dish))
        case "sink":
            yield from _at_sink(plan)
        case "market":
            yield from _at_market(plan)


def _at_reception(plan: Plan) -> Iterator[a.GameAction]:
    unwanted = front_of_house.unwanted(plan)
    # Choose the job that turns up more cards.
    if len(unwanted) <= sum(table.patron is None for table in plan.view.tables):
        yield a.Greet()
    yield from map(a.ThrowOut, unwanted)
    yield a.Greet()


def _in_dining_room(plan: Plan) -> Iterator[a.GameAction]:
    yield from front_of_house.sundae_offers(plan)
    for table in front_of_house.orders_that_fit(plan, arrived=True):
        yield front_of_house.take_order(plan, table)
    for table in front_of_house.orders_to_start(plan):
        yield front_of_house.take_order(plan, table)
    yield from front_of_house.tips(plan)


def _at_sink(plan: Plan) -> Iterator[a.GameAction]:
    view = plan.view
    yield from map(a.WashPlate, to_wash(view, [*plan.works.values(), *map(asked_at, view.tables)]))
    yield from map(a.WashPlate, sorted(SIZES, key=lambda size: view.clean_plates.get(size, 0)))


def _at_market(plan: Plan) -> Iterator[a.GameAction]:
    wanted = shopping.needed(plan)
    more_to_come = not plan.is_last_shift or front_of_house.wants_another_order(plan)
    if not (wanted or plan.people) and more_to_come and plan.view.coins > plan.view.price:
        wanted = shopping.foreseen(plan) or shopping.running_low(plan)
    if wanted:
        yield shopping.purchase(plan, wanted[0])
