"""States that no play reaches, as a tampered log might give."""

import pytest
from msgspec.structs import replace

from domain.games.kitchen_rush.ruleset import KITCHEN_RUSH
from domain.games.kitchen_rush.state import Task
from tests.domain.games.kitchen_rush.scenes import HOUSE, guest, in_setup


def crowded(state):
    return tuple(replace(glass, station="sink", ends_at_ms=9) for glass in state.hourglasses)


TAMPERING = {
    "coins and reputation cannot be negative": lambda k: k.arrange(coins=-1),
    "food is not conserved": lambda k: k.stock("freezer", vanilla=9),
    "plates are not conserved": lambda k: k.arrange(dirty={}),
    "patrons are not conserved": lambda k: k.arrange(guests=(guest(k.state.tables[0].patron),)),
    "a sundae token is in two places": lambda k: k.arrange(spent_sundaes=("sundae-1",) * 2),
    "an award is held below its threshold": lambda k: k.arrange(awards=HOUSE.awards[:1]),
    "sink holds more hourglasses than it has spaces": lambda k: k.arrange(
        hourglasses=crowded(k.state)
    ),
    "a task is open without its hourglass": lambda k: k.arrange_chef(0, task=Task("sink", 3, "0a")),
    "the hourglasses are not those on the record sheet": lambda k: k.arrange(hourglasses=()),
    "a shift, and nothing else, has an end": lambda k: k.arrange(ends_at_ms=None),
    "there is no such scenario or shift": lambda k: k.arrange(number=8),
    "play began before the kitchen was set up": lambda k: k.arrange(chefs=()),
}


@pytest.mark.parametrize("complaint", TAMPERING)
def test_a_tampered_state_is_caught(complaint):
    kitchen = in_setup(7).all_ready()
    assert list(KITCHEN_RUSH.check(kitchen.state, kitchen.terms)) == []
    TAMPERING[complaint](kitchen)
    assert list(KITCHEN_RUSH.check(kitchen.state, kitchen.terms)) == [complaint]
