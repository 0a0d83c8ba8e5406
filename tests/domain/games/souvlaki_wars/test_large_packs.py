"""A move's work grows no faster than the pack."""

from random import Random

import pytest
from msgspec.structs import replace

from domain.games.souvlaki_wars.actions import BuySupplies, Pass
from domain.games.souvlaki_wars.content import Supplies
from tests.domain.games.souvlaki_wars.scenes import (
    OWNERS,
    customer,
    event_card,
    food,
    piles,
    seat,
    table,
)
from tests.support.comparisons import growth


def discarding(size):
    hand = [food("gyros soda fries souvlaki " * 5) for _ in range(size)]
    return table("maintenance", seat(hand=hand, line=[customer()]))


def playing_an_event(size):
    events = [event_card("generous_tip") for _ in range(size)]
    return table("events", seat(hand=[food()], events=events, line=[customer(), customer()]))


def choosing_an_owner(size):
    game = table("owners")
    owners = {f"o{n}": replace(OWNERS[0], id=f"o{n}") for n in range(size)}
    game.state = replace(game.state, owners=owners)
    return game


@pytest.mark.parametrize("position", [discarding, playing_an_event, choosing_an_owner])
def test_four_times_the_pieces_cost_about_four_times_the_work(position):
    assert growth(position) < 5


def test_the_bot_stops_buying_free_supplies_for_an_order_that_it_cannot_fill():
    mine = seat(hand=[food() for _ in range(7)], line=[customer("soda")], supplies=7)
    game = table("maintenance", mine, discards=piles([food()]))
    generous = replace(OWNERS[1], supplies=Supplies(cost=0, cards=1000), purchases=1000)
    game.state = replace(game.state, owners={generous.id: generous})
    assert BuySupplies() in game.legal_actions(0)
    assert game.ruleset.standard_bot(game.view(0), game.legal_actions(0), Random(0)) == Pass()
