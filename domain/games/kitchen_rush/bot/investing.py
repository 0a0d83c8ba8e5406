"""Spending between shifts."""

from collections.abc import Iterator, Sequence

from domain.games.kitchen_rush.actions import GameAction, Invest, Ready, StockUp
from domain.games.kitchen_rush.pieces import InvestmentId, Store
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


def choose(view: View, legal: Sequence[GameAction]) -> GameAction:
    # Whoever was ready first has made the team's choices, and a person goes before a bot.
    if view.ready:
        return Ready()
    return next((action for action in _wishes(view) if action in legal), Ready())


def _wishes(view: View) -> Iterator[Invest | StockUp]:
    kept = FLOAT * len(view.chefs)
    if view.mode == "star_kitchen" and view.phase == "investing":
        kept *= 2
    stores = {offer.store for offer in view.stock_offers if offer.cost <= view.coins - kept}
    yield from (StockUp(store) for store in STOCKED_FIRST if store in stores)
    affordable = {offer.investment for offer in view.offers if offer.cost <= view.coins - kept}
    yield from (Invest(investment) for investment in BEST_FIRST if investment in affordable)
