"""One seat's plan for the shift: the work to do, set against the placements left."""

from functools import cached_property
from math import ceil

from domain.games.kitchen_rush.bot import appetite
from domain.games.kitchen_rush.bot.work import Work, left_on, purchases, to_buy, to_wash, washes
from domain.games.kitchen_rush.content import Measure
from domain.games.kitchen_rush.pieces import SHIFTS, Food, Size, Station
from domain.games.kitchen_rush.state import Hourglass
from domain.games.kitchen_rush.view import OrderView, View

TURN_MS = 31_000
"""The time between two placements of an hourglass, allowing for its player being busy."""
LAST_CALL_MS = 3_000
"""A placement needs this long to be of use."""
FRESH_SAND_MS = 24_000
"""A task whose hourglass has less than this left is taken to be abandoned."""


class Plan:
    """Each figure is worked out when it is first asked for, as most moves need few of them."""

    def __init__(self, view: View, seat: int, people: frozenset[int] = frozenset()) -> None:
        self.view = view
        self.people = people
        self.seat = seat
        self.me = view.chefs[seat]
        self.time_left = (view.ends_at_ms or 0) - view.now_ms

    def turns(self, glass: Hourglass) -> int:
        """Count how many more times the hourglass can be placed in this shift."""
        wait = max(0, glass.ends_at_ms - self.view.now_ms) if glass.ends_at_ms else 0
        turns = ceil((self.time_left - wait - LAST_CALL_MS) / TURN_MS)
        return 0 if glass.on_strike else max(0, turns)

    @cached_property
    def budgets(self) -> dict[int | None, int]:
        """Count the placements left, by the seat that owns the hourglass."""
        budgets = dict.fromkeys([None, *range(len(self.view.chefs))], 0)
        for glass in self.view.hourglasses:
            budgets[glass.owner] += self.turns(glass)
        return budgets

    @cached_property
    def works(self) -> dict[int, Work]:
        """Map each seat to its remaining work, this seat first."""
        chefs = sorted(self.view.chefs, key=lambda chef: chef.seat != self.seat)
        return {chef.seat: left_on(chef.orders) for chef in chefs}

    @cached_property
    def overloads(self) -> dict[int, int]:
        """Count, by seat, the placements needed beyond those of its own hourglasses."""
        return {seat: work.placements - self.budgets[seat] for seat, work in self.works.items()}

    @cached_property
    def shopping(self) -> list[Food]:
        return to_buy(self.view, self.works.values())

    @cached_property
    def washing(self) -> list[Size]:
        return to_wash(self.view, self.works.values())

    @cached_property
    def team_slack(self) -> int:
        """Count the placements that the team's open orders leave spare."""
        chores = purchases(self.shopping) + washes(self.washing)
        return self.budgets[None] - sum(self.overloads.values()) - chores

    @cached_property
    def own_slack(self) -> int:
        """Count the placements that this seat could still spend on its own orders."""
        claimed = sum(max(0, n) for seat, n in self.overloads.items() if seat != self.seat)
        return max(0, self.budgets[None] - claimed) - self.overloads[self.seat]

    @cached_property
    def missing(self) -> dict[Measure, int]:
        return appetite.outstanding(self.view, self.seat)

    @cached_property
    def team_missing(self) -> dict[Measure, int]:
        return appetite.outstanding(self.view, None)

    @cached_property
    def orders(self) -> list[OrderView]:
        """List this seat's unfinished orders, the most reward for the least work first."""
        unfinished = [order for order in self.me.orders if not (order.right or order.served)]
        if len(unfinished) > 1:
            unfinished.sort(key=lambda order: left_on([order]).placements / _stake(order))
        return unfinished

    @cached_property
    def spare_coins(self) -> int:
        """Count the coins to spare after salaries and the goal, if only finished orders pay."""
        if self.people:
            # Any spending beyond the open orders is for the people to decide.
            return 0
        view = self.view
        orders = [order for chef in view.chefs for order in chef.orders]
        takings = sum(order.patron.coins if order.right else -1 for order in orders)
        left = view.coins + takings - view.salaries
        if self.is_last_shift or "early_win" in view.rules:
            left -= sum(target.need for target in view.goal.targets if target.measure == "coins")
        return min(view.coins - purchases(self.shopping), left)

    @property
    def is_last_shift(self) -> bool:
        return self.view.shift == SHIFTS

    @property
    def can_wait(self) -> bool:
        """Check whether a free hourglass can wait a little without losing a placement."""
        return (self.time_left - LAST_CALL_MS - 1) % TURN_MS > LAST_CALL_MS

    def under_way(self, station: Station) -> int:
        """List the actions that other players are about to take at their stations."""
        since = self.view.now_ms + FRESH_SAND_MS
        fresh = [glass.id for glass in self.view.hourglasses if (glass.ends_at_ms or 0) > since]
        tasks = [chef.task for chef in self.view.chefs if chef.task and chef.seat != self.seat]
        return sum(t.left or 1 for t in tasks if t.station == station and t.hourglass in fresh)


def _stake(order: OrderView) -> int:
    return 1 + order.patron.coins + 4 * order.patron.reputation + 4 * bool(order.sundae)
