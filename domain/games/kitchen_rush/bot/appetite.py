"""Which patrons the goal still calls for."""

from domain.games.kitchen_rush.content import Measure, Patron
from domain.games.kitchen_rush.rules.goals import COUNTS
from domain.games.kitchen_rush.state import Guest
from domain.games.kitchen_rush.view import View

WEIGHTS: dict[Measure, float] = {
    "coins": 0.5,
    "reputation": 5,
    "guests": 6,
    "demanding_guests": 5,
    "sweet_tooth_guests": 10,
    "critics": 30,
    "sundaes": 8,
    "no_star_guests": 8,
    "one_star_guests": 12,
    "two_star_guests": 20,
}
"""In coins, for each step towards a target that is not yet in hand."""
STAR = 1.0
"""A star's value in coins, whatever the goal: stars bring awards and count in the final score."""


def brings(measure: Measure, patron: Patron, sundae: bool) -> int:
    if measure == "coins":
        return patron.coins
    if measure == "reputation":
        return patron.reputation
    return COUNTS[measure](Guest(patron.id, 0, patron.kind, patron.reputation, sundae))


def outstanding(view: View, seat: int | None) -> dict[Measure, int]:
    """Count what the goal will still lack, for a seat or anyone, once open orders are served."""
    missing: dict[Measure, int] = {}
    for target in view.goal.targets:
        if seat is not None and target.seat not in (None, seat):
            continue
        left = target.need - target.have
        for chef in view.chefs if left > 0 else ():
            for order in chef.orders if target.seat in (None, chef.seat) else ():
                left -= brings(target.measure, order.patron, order.sundae is not None)
        if left > 0:
            missing[target.measure] = missing.get(target.measure, 0) + left
    return missing


def help_to_goal(missing: dict[Measure, int], patron: Patron, sundae: bool) -> float:
    return sum(WEIGHTS[m] * min(left, brings(m, patron, sundae)) for m, left in missing.items())


def worth(missing: dict[Measure, int], patron: Patron, sundae: bool) -> float:
    return patron.coins + STAR * patron.reputation + help_to_goal(missing, patron, sundae)
