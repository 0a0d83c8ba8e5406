"""Deciding whose order to take, whom to sell a sundae, and whom to throw out."""

from collections.abc import Iterator

from domain.games.kitchen_rush.actions import OfferSundaes, ServeOrder, TakeOrder
from domain.games.kitchen_rush.bot import appetite
from domain.games.kitchen_rush.bot.plan import Plan
from domain.games.kitchen_rush.bot.work import Work, asked_at, purchases, to_buy, to_wash, washes
from domain.games.kitchen_rush.content import Measure, Patron
from domain.games.kitchen_rush.pieces import SHIFTS, Food, Kind, Size
from domain.games.kitchen_rush.rules.stations.dining_room import would_buy_a_sundae
from domain.games.kitchen_rush.state import Deck

GUEST = 5
"""Placements that one more guest is expected to cost."""
GUESTS_A_SHIFT = 2.5
"""For each player."""
COMMON_SHARE: dict[Measure, float] = {
    "reputation": 0.8,
    "no_star_guests": 0.5,
    "one_star_guests": 0.3,
    "two_star_guests": 0.2,
}
"""What a guest brings when nobody is turned away."""
KINDS: dict[Measure, Kind] = {"demanding_guests": "demanding", "sweet_tooth_guests": "sweet_tooth"}
CAUTION = 0.8
"""The part of a kind's share of the deck that can be counted on."""


def wants_another_order(plan: Plan) -> bool:
    """Check whether this seat expects to take another order in this shift."""
    room = len(plan.me.orders) < plan.view.max_orders
    return room and plan.team_slack >= GUEST and plan.own_slack >= GUEST - 1


def orders_that_fit(plan: Plan, arrived: bool) -> list[int]:
    """List the tables whose order can be finished in this shift, best first."""
    view = plan.view
    if len(plan.me.orders) >= view.max_orders or plan.own_slack < 1:
        return []
    rated = []
    for number, table in enumerate(view.tables):
        if table.patron is None or _is_better_left(plan, table.patron, bool(table.sundae)):
            continue
        cost = _cost(plan, asked_at(table))
        if cost is None:
            continue
        own, chores = cost
        # A star that is missed costs reputation, so leave it some slack.
        needed = own + (not arrived) + bool(table.patron.reputation)
        others = plan.under_way("dining_room") * (0 if arrived else GUEST - 1)
        if needed <= plan.own_slack and needed + chores + others <= plan.team_slack:
            worth = appetite.worth(plan.missing, table.patron, bool(table.sundae))
            rated.append((-worth / (2 + own + chores), number))
    return [number for _, number in sorted(rated)]


def orders_to_start(plan: Plan) -> list[int]:
    """List the tables whose order is worth starting now and finishing next shift."""
    view = plan.view
    if plan.is_last_shift or plan.orders or len(plan.me.orders) >= view.max_orders:
        return []
    if plan.spare_coins < 2 or plan.budgets[plan.seat] < 2:
        return []
    return [
        number
        for number, table in enumerate(view.tables)
        if table.patron
        and not table.patron.reputation
        and not _is_better_left(plan, table.patron, bool(table.sundae))
    ]


def take_order(plan: Plan, table: int) -> TakeOrder:
    patron, clean = plan.view.tables[table].patron, plan.view.clean_plates
    sizes: list[Size] = []
    for recipe in patron.dishes if patron else ():
        if sizes.count(recipe.size) < clean[recipe.size]:
            sizes.append(recipe.size)
    return TakeOrder(table, tuple(sizes))


def sundae_offers(plan: Plan) -> Iterator[OfferSundaes]:
    view = plan.view
    on_tables = sum(table.sundae is not None for table in view.tables)
    # Sundae plates are few, so tokens on every table could bring the dining room to a halt.
    crowded = on_tables > max(0, len(view.tables) - 3)
    if crowded or on_tables >= plan.team_missing.get("sundaes", 0):
        return
    rated = sorted(
        (-appetite.worth(plan.team_missing, t.patron, True) / (3 + asked_at(t).levels), number)
        for number, t in enumerate(view.tables)
        if t.patron and would_buy_a_sundae(t)
    )
    if len(rated) >= 2:
        yield OfferSundaes((rated[0][1], rated[1][1]))


def tips(plan: Plan) -> Iterator[ServeOrder]:
    if "serving" in plan.view.rules:
        yield from (ServeOrder(o.id) for o in plan.me.orders if o.right and not o.tipped)


def unwanted(plan: Plan) -> list[int]:
    """List the tables to clear, to make room for a kind of guest that the goal needs."""
    view = plan.view
    scarce = _scarce(plan) if "throwing_out" in view.rules else {}
    if not scarce:
        return []
    rated = [
        (appetite.worth(plan.team_missing, t.patron, bool(t.sundae)), number)
        for number, t in enumerate(view.tables)
        if t.patron
        and t.patron.kind != "critic"
        and not (t.sundae and "sundaes" in plan.team_missing)
        and not appetite.help_to_goal(scarce, t.patron, False)
    ]
    return [number for _, number in sorted(rated)]


def _scarce(plan: Plan) -> dict[Measure, int]:
    view = plan.view
    seated = [table.patron for table in view.tables if table.patron]
    to_come = (SHIFTS - view.shift) * len(view.chefs) * GUESTS_A_SHIFT + plan.team_slack / 6
    scarce = {}
    for measure, left in plan.team_missing.items():
        unseen = left - sum(appetite.brings(measure, patron, False) for patron in seated)
        share = _share(view.deck, measure)
        if share and unseen > share * max(0, to_come - len(seated)) and to_come >= 1:
            scarce[measure] = left
    return scarce


def _share(deck: Deck, measure: Measure) -> float:
    """Estimate what the next patron in the deck brings towards a target."""
    if measure == "critics":
        return CAUTION * deck.critics / max(1, deck.critics_within)
    if kind := KINDS.get(measure):
        cards = sum(pile.cards / len(pile.kinds) for pile in deck.piles if kind in pile.kinds)
        return CAUTION * max(1, cards) / max(1, deck.size)
    return COMMON_SHARE.get(measure, 0)


def _is_better_left(plan: Plan, patron: Patron, sundae: bool) -> bool:
    """Check whether another player needs this patron for their own goal."""
    helps_me = appetite.help_to_goal(plan.missing, patron, sundae)
    return not helps_me and appetite.help_to_goal(plan.team_missing, patron, sundae) > 0


def _cost(plan: Plan, more: Work) -> tuple[int, int] | None:
    """Count placements as (this seat's, anyone's). None if plates, food or coins fall short."""
    view = plan.view
    works = [*plan.works.values()]
    own = works[0].plus(more).placements - works[0].placements
    works[0] = works[0].plus(more)
    shopping, washing = to_buy(view, works), to_wash(view, works)
    if any(washing.count(size) > view.dirty_plates[size] for size in more.plates):
        return None
    if any(shopping.count(food) > _obtainable(plan, food) for food in set(more.food)):
        return None
    bought = purchases(shopping)
    # Each order frees a table, and the next patron's drink pays for a purchase.
    drinks = 1 + sum(table.patron is None for table in view.tables)
    if bought * view.price > view.coins + drinks:
        return None
    return own, bought - purchases(plan.shopping) + washes(washing) - washes(plan.washing)


def _obtainable(plan: Plan, food: Food) -> int:
    return plan.view.supply[food] + plan.view.stores.get("new_store", {}).get(food, 0)
