"""Spending between shifts."""

from collections.abc import Iterator, Sequence

from domain.games.kitchen_rush.actions import GameAction, Invest, Ready, StockUp
from domain.games.kitchen_rush.pieces import SHIFTS, InvestmentId, Store
from domain.games.kitchen_rush.view import View

BEST_FIRST: tuple[InvestmentId, ...] = (
    "specialist",
    "repair_table",
    "additional_waiter",
    "first_temp",
    "training",
    "new_plates",
    "second_temp",
    "repair_stove",
    "new_storeroom",
    "advertising",
    "additional_time",
    "additional_spices",
    "additional_supplies",
)
STOCKED_FIRST: tuple[Store, ...] = ("cold_store", "spice_bag", "freezer", "new_store")
FLOAT = 2
"""Coins kept back for each player, to shop with in the first shift."""
SAVINGS, CUSHION = 1, 10
"""Coins not invested, for each player and for the team: a first shift seldom pays its way."""
WAGES: dict[InvestmentId, int] = {"first_temp": 14, "second_temp": 40}
"""More coins to have in hand. Only a quick team, which is also a rich one, keeps a temp busy."""


def choose(view: View, legal: Sequence[GameAction]) -> GameAction:
    # Whoever was ready first has made the team's choices, and a person goes before a bot.
    if view.ready:
        return Ready()
    return next((action for action in _wishes(view) if action in legal), Ready())


def _wishes(view: View) -> Iterator[Invest | StockUp]:
    spare = view.coins - FLOAT * len(view.chefs)
    stores = {offer.store for offer in view.stock_offers if offer.cost <= spare}
    yield from (StockUp(store) for store in STOCKED_FIRST if store in stores)
    spare = view.coins - _kept_back(view)
    affordable = {
        offer.investment
        for offer in view.offers
        if offer.cost + WAGES.get(offer.investment, 0) <= spare
    }
    yield from (Invest(investment) for investment in BEST_FIRST if investment in affordable)


def _kept_back(view: View) -> int:
    """Return the coins not to invest."""
    players = len(view.chefs)
    savings = SAVINGS * players + CUSHION
    if view.phase == "setup":
        went_broke = view.last_shift and view.last_shift.outcome == "salary_unpaid"
        return savings + view.salaries if went_broke else savings
    if view.phase == "between_shifts":
        needed = sum(target.need for target in view.goal.targets if target.measure == "coins")
        return view.coins if view.shift == SHIFTS else savings + needed
    return savings + FLOAT * players if view.mode == "star_kitchen" else savings
