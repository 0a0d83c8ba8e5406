"""The standard bot.

Work is done the moment an hourglass is placed, so a shift is a budget of placements. The bot takes
the orders that fit the team's budget, fetches for all of them in one trip to each store, and spends
what is left on the next shift's plates, stock and patrons.
"""

from collections.abc import Sequence
from random import Random

from domain.games.kitchen_rush.actions import GameAction
from domain.games.kitchen_rush.bot import errands, investing, tasks
from domain.games.kitchen_rush.bot.plan import Plan
from domain.games.kitchen_rush.view import View


def choose(view: View, legal: Sequence[GameAction], rng: Random) -> GameAction | None:
    if view.phase != "shift":
        return investing.choose(view, legal)
    assert view.you is not None
    plan = Plan(view, view.you)
    for wishes in (tasks.tidy, tasks.carry_on, errands.set_off):
        for action in wishes(plan):
            if action in legal:
                return action
    return None
