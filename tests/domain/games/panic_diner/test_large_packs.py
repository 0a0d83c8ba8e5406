"""A move's work grows no faster than the pack."""

import pytest

from domain.errors import Invalid
from domain.games.panic_diner.ruleset import PANIC_DINER
from domain.table.terms import resolve_terms
from tests.domain.games.panic_diner.scenes import briefing, diner, house_pack
from tests.support.comparisons import growth


def searching(size):
    return diner("red pizza", "red pizza", table=["red tea"] * size, today="superman")


def picking_a_dirty_card(size):
    colours = [f"colour{n}" for n in range(size)]
    return diner("colour0 tea", None, dirty_cards=colours, dirty=colours)


def scrubbing(size):
    game = diner("red tea", None, dirty_cards=["red red"] * size, dirty=["red"] * size)
    game.wash(0, "w0")
    return game


def avoiding_the_cat(size):
    game = briefing("red pizza", None, table=["red pizza"] * size, today="sleeping_cat")
    game.start_day()
    return game


@pytest.mark.parametrize("position", [searching, picking_a_dirty_card, scrubbing, avoiding_the_cat])
def test_four_times_the_pieces_cost_about_four_times_the_work(position):
    assert growth(position) < 5


def test_only_the_first_fifty_unknown_dishes_are_reported():
    pack = house_pack()
    pack["tokens"] = [{"colour": "red", "faces": ["soup", "stew"]}] * 1000
    with pytest.raises(Invalid) as caught:
        resolve_terms(PANIC_DINER, 2, pack=pack)
    assert len(caught.value.problems) == 50
