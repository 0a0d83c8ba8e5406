"""Awards and events, each by name, measured by playing with the card and without."""

from functools import cache

import pytest

from domain.games.kitchen_rush import actions as a
from domain.games.kitchen_rush.events.shift import AwardWon, EventDrawn
from domain.games.kitchen_rush.pieces import STATIONS
from tests.domain.games.kitchen_rush.scenes import (
    BURGER,
    CRITIC,
    FRIEND,
    HOUSE,
    SALAD,
    SWEET,
    TOKEN,
    VIP,
    Kitchen,
    by_name,
    in_setup,
    in_shift,
)

AWARDS = {
    "Late Licence": {"shift": 15},
    "Spotless": {"actions at sink": 2},
    "Warm Welcome": {"actions at reception": 1},
    "Fine Cellar": {"vip pays": 1, "critic pays": 1},
    "Charming Service": {"tip": 1},
    "Trusted Buyer": {"crate": 2},
    "Quick Flame": {"sand at stove": -5},
    "Local Favourite": {"friend pays": 1, "regular pays": 1},
    "Family-Friendly": {"sundae pays": 1},
}
EVENTS = {
    "Gas Leak": {"spaces at stove": -1},
    "Wet Floor": {"spaces at dining_room": -1},
    "Stocktaking": {f"spaces at {room}_store": -1 for room in ("cold", "new", "dry")},
    "Jammed Fridge": {"spaces at fridge": -1},
    "Blocked Drain": {"actions at sink": -1},
    "Rainy Day": {"actions at reception": -1},
    "Early Closing": {"shift": -30},
    "Road Works": {"sand at market": 10},
    "Low Pressure": {"sand at stove": 5},
    "Frosted Lid": {"sand at freezer": 10},
    "Price Rise": {"price": 1},
    "Poor Harvest": {"crate": -2},
    "Tap Water": {"drink": -1},
    "Tight Fists": {"tip": -1},
    "Thirsty Crowd": {"free drink": 1},
    "Holiday Pay": {"salaries": 3},
    "Coupon Day": {"regular pays": -1},
    "Cold Snap": {"sundae pays": -1},
    "Heatwave": {"sundae pays": 1},
    "Film Premiere": {"vip pays": 2},
    "Birthday Party": {"sweet_tooth pays": 1},
    "Market Day": {"actions at market": 1},
    "Helping Hand": {"spaces at dining_room": 1},
    "Street Festival": {"shift": 30},
}


@cache
def figures(awards=(), event=None):
    def started():
        kitchen = Kitchen(3, mode="combined").arrange(awards=awards, event=event)
        return kitchen.all_ready().seat().arrange(coins=40, reputation=30)

    found = {"shift": started().state.ends_at_ms // 1000}
    for station in STATIONS:
        kitchen, placed = started(), []
        for glass in kitchen.state.hourglasses:
            if not kitchen.refusal(glass.owner or 0, a.PlaceHourglass(glass.id, station)):
                placed += kitchen.act(glass.owner or 0, a.PlaceHourglass(glass.id, station))
        found[f"spaces at {station}"] = len(placed)
        found[f"sand at {station}"] = placed[0].ends_at_ms // 1000
        found[f"actions at {station}"] = placed[0].allowance or 0

    found["drink"] = started().visit("reception", a.Greet()).state.coins
    served = started().hold(BURGER, done=True).visit("dining_room", a.ServeOrder(BURGER.id))
    found["tip"] = served.state.coins
    shopped = started().visit("market", a.Buy("meat", "cold_store")).state
    found["price"], found["crate"] = -shopped.coins, shopped.stores["cold_store"]["meat"]

    kitchen = started().hold(SALAD, seat=1, sundae=TOKEN, done=True).hold(SWEET, seat=2)
    kitchen.hold(CRITIC, seat=1, done=True)
    for card in (FRIEND, BURGER, VIP, by_name(HOUSE.patrons, "Brownie")):
        kitchen.hold(card, done=True)
    account = kitchen.end_shift()
    kinds = ("friend", "regular", "vip", "sweet_tooth", "sundae", "critic")
    found |= {f"{kind} pays": paid.coins for kind, paid in zip(kinds, account.orders, strict=False)}
    found["sundae pays"] -= found["regular pays"]
    return found | {"free drink": account.free_drinks, "salaries": account.salaries}


def changes(**in_force):
    plain = figures()
    return {name: n - plain[name] for name, n in figures(**in_force).items() if n != plain[name]}


def won(scenario, **options):
    """The names of all the awards that many games win."""
    kitchens = [in_shift(scenario, reputation=30, seed=seed, **options) for seed in range(20)]
    for kitchen in kitchens:
        kitchen.end_shift()
    return {award.name for kitchen in kitchens for award in kitchen.state.awards}


def test_every_award_and_event_is_tried_here():
    assert [card.name for card in HOUSE.awards] == [*AWARDS, "Highly Specialized"]
    assert [card.name for card in HOUSE.events] == list(EVENTS)


@pytest.mark.parametrize("name", AWARDS)
def test_an_award_does_what_it_says_and_no_more(name):
    assert changes(awards=(by_name(HOUSE.awards, name),)) == AWARDS[name]


@pytest.mark.parametrize("name", EVENTS)
def test_an_event_does_what_it_says_and_no_more(name):
    assert changes(event=by_name(HOUSE.events, name)) == EVENTS[name]


def test_highly_specialized_turns_up_a_fourth_card_when_won_and_takes_it_back_when_lost():
    kitchen = in_shift(investments=["specialist"], reputation=4)
    three = kitchen.state.specialist_cards
    kitchen.arrange(returned_awards=("highly_specialized",)).end_shift()
    assert len(set(kitchen.state.specialist_cards)) == 4
    kitchen.all_ready().hold(VIP).end_shift()
    assert kitchen.state.specialist_cards == three


def test_highly_specialized_needs_the_specialist_and_family_friendly_the_freezer():
    base = won(4)
    assert len(base) == 8
    assert won(3, investments=["specialist"]) - base == {"Highly Specialized"}
    assert won(5) - base == {"Family-Friendly"}


@pytest.mark.parametrize(
    ("players", "reputation", "awards"), [(2, 3, 0), (2, 4, 1), (2, 8, 2), (4, 14, 1), (2, 99, 3)]
)
def test_each_threshold_for_the_team_size_wins_an_award_up_to_3(players, reputation, awards):
    kitchen = in_shift(2, players, reputation=reputation)
    assert kitchen.state.awards == ()
    kitchen.end_shift()
    assert len(set(kitchen.state.awards)) == awards


def test_scenario_1_has_no_awards():
    assert in_setup(1).view().award_thresholds == ()


def test_falling_below_a_threshold_returns_the_latest_award_to_the_top_of_the_stack():
    kitchen = in_shift(reputation=8, coins=100)
    kitchen.end_shift()
    first, second = kitchen.state.awards
    kitchen.all_ready().hold(VIP).end_shift()
    assert kitchen.state.awards == (first,)
    kitchen.arrange_chef(0, orders=()).all_ready().hold(VIP, done=True).end_shift()
    assert kitchen.state.awards == (first, second)


def test_throwing_out_a_critic_can_cost_an_award_at_once():
    kitchen = in_shift(reputation=4)
    kitchen.end_shift()
    kitchen.all_ready().seat(CRITIC).visit("reception", a.ThrowOut(0))
    assert (len(kitchen.told(AwardWon)), kitchen.state.awards) == (1, ())


def test_a_new_event_is_in_force_in_each_shift_and_only_then():
    kitchen = Kitchen(mode="combined", events=True).arrange(coins=100)
    for _ in range(4):
        assert kitchen.view().event is None
        assert kitchen.all_ready().view().event.id == kitchen.told(EventDrawn)[-1].card
        kitchen.end_shift()
    assert len(set(kitchen.told(EventDrawn))) == 4


def test_there_are_no_events_unless_they_are_asked_for():
    assert Kitchen(mode="combined").all_ready().view().event is None


def test_no_event_closes_a_stations_last_space():
    kitchen = in_shift().arrange(event=by_name(HOUSE.events, "Wet Floor"))
    assert kitchen.view().spaces["dining_room"] == 1


def test_the_view_shows_the_figures_that_cards_have_moved():
    awards = tuple(by_name(HOUSE.awards, name) for name in ("Spotless", "Trusted Buyer"))
    kitchen = Kitchen(3, mode="combined").arrange(awards=awards)
    view = kitchen.arrange(event=by_name(HOUSE.events, "Road Works")).view()
    assert (view.shift_ms, view.crate) == (240_000, 7)
    assert (view.sand_ms["market"], view.sand_ms["stove"]) == (40_000, 30_000)
    assert (view.allowances["sink"], view.allowances["spice_bag"]) == (5, None)
