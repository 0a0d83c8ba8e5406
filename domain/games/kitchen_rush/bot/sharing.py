"""Leaving people their share of the kitchen. A bot would otherwise win every race for a space."""

from domain.games.kitchen_rush.bot.plan import Plan
from domain.games.kitchen_rush.pieces import Station

COURTESY_MS = 4_000
"""How long a station's last space is left open."""
PATIENCE_MS = 40_000
"""How long the dining room is left to a person. Their sand runs out, with time to spare."""


def courtesy_left(plan: Plan, station: Station) -> int:
    """Return how much longer the station's last space, if just freed, is left open."""
    if _free_spaces(plan, station) != 1:
        return 0
    return max(0, _freed_at(plan, station) + COURTESY_MS - plan.view.now_ms)


def patience_left(plan: Plan, station: Station) -> int:
    """Return how much longer the dining room is left to people who have fewer orders, or none."""
    if station != "dining_room":
        return 0
    view = plan.view
    share = max(1, len(plan.me.orders))
    behind = sum(len(view.chefs[seat].orders) < share for seat in plan.people)
    seated = sum(table.patron is not None for table in view.tables)
    if not behind or min(_free_spaces(plan, station), seated) > behind:
        return 0
    # Whoever is there now may have just taken the turn, so count from their arrival.
    arrivals = [
        glass.ends_at_ms - view.sand_ms[station]
        for glass in view.hourglasses
        if glass.station == station and glass.ends_at_ms
    ]
    return max(0, max([_freed_at(plan, station), *arrivals]) + PATIENCE_MS - view.now_ms)


def _free_spaces(plan: Plan, station: Station) -> int:
    """Count a station's free spaces: 0 for the market, where nobody competes for one."""
    spaces = plan.view.spaces.get(station)
    return (
        spaces - sum(glass.station == station for glass in plan.view.hourglasses) if spaces else 0
    )


def _freed_at(plan: Plan, station: Station) -> int:
    """Return when a space there last came free, as all do when a shift starts."""
    view = plan.view
    return max(view.freed_at_ms.get(station, 0), (view.ends_at_ms or 0) - view.shift_ms)
