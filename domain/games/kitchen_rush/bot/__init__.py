"""The standard bot.

Work is done the moment an hourglass is placed, so a shift is a budget of placements. The bot takes
the orders that fit the team's budget, fetches for all of them in one trip to each store, and spends
what is left on the next shift's plates, stock and patrons.
"""

from collections.abc import Iterator, Sequence
from random import Random

from domain.games.kitchen_rush.actions import GameAction, PlaceHourglass
from domain.games.kitchen_rush.bot import errands, investing, sharing, tasks
from domain.games.kitchen_rush.bot.plan import Plan
from domain.games.kitchen_rush.view import View
from domain.ruleset import Delay


def choose(view: View, legal: Sequence[GameAction], rng: Random) -> GameAction | None:
    if view.phase != "shift":
        return investing.choose(view, legal)
    assert view.you is not None
    return next(_best_first(Plan(view, view.you), legal), None)


def choose_beside_people(
    view: View, legal: Sequence[GameAction], rng: Random, people: frozenset[int]
) -> GameAction | Delay | None:
    if view.phase != "shift":
        return choose(view, legal, rng)
    assert view.you is not None
    plan, delay = Plan(view, view.you, people), None
    for action in _best_first(plan, legal):
        if not isinstance(action, PlaceHourglass):
            return action
        if ms := sharing.patience_left(plan, action.station):
            # Do something else meanwhile or, failing that, look again soon.
            delay = Delay(min(ms, sharing.COURTESY_MS))
        elif ms := sharing.courtesy_left(plan, action.station):
            return Delay(ms)
        else:
            return action
    return delay


def _best_first(plan: Plan, legal: Sequence[GameAction]) -> Iterator[GameAction]:
    allowed = frozenset(legal)
    for wishes in (tasks.tidy, tasks.carry_on, errands.set_off):
        yield from (action for action in wishes(plan) if action in allowed)
