"""The house pack against the rulebook's figures."""

from collections import Counter

import pytest
from msgspec.structs import replace

from domain.games.kitchen_rush.rules.campaign import title
from tests.domain.games.kitchen_rush.scenes import HOUSE

GOALS = {
    1: ({"coins": (8, 12, 16)}, {"coins": (10, 15, 20)}),
    2: (
        {"guests": (14, 21, 28), "demanding_guests": (5, 7, 9)},
        {"guests": (18, 27, 36), "demanding_guests": (7, 10, 13)},
    ),
    3: ({"reputation": (8, 12, 16)}, {"reputation": (12, 18, 24)}),
    4: (
        {"guests": (14, 21, 28), "sweet_tooth_guests": (8, 9, 12)},
        {"guests": (18, 27, 36), "sweet_tooth_guests": (8, 12, 16)},
    ),
    5: ({"sundaes": (8, 12, 16)}, {"sundaes": (10, 15, 20)}),
    7: (
        {"critics": (2, 3, 4), "sundaes": (6, 9, 12), "reputation": (14, 21, 28)},
        {"critics": (3, 4, 5), "sundaes": (8, 12, 16), "reputation": (18, 27, 36)},
    ),
}


@pytest.mark.parametrize("number", GOALS)
def test_the_team_goals_are_as_printed(number):
    scenario = HOUSE.scenarios[number - 1]
    assert (scenario.normal, scenario.challenge) == GOALS[number]
    assert not scenario.each_player


def test_scenario_6_asks_the_same_of_each_player_in_a_team_of_any_size():
    scenario = HOUSE.scenarios[5]
    measures = ("no_star_guests", "one_star_guests", "two_star_guests", "sundaes")
    assert scenario.each_player
    assert scenario.normal == {m: (n,) * 3 for m, n in zip(measures, (3, 1, 1, 2), strict=True)}
    assert scenario.challenge == {m: (n,) * 3 for m, n in zip(measures, (3, 2, 2, 3), strict=True)}


def test_the_combined_goals_are_as_printed():
    assert HOUSE.combined.normal == {
        "coins": (8, 12, 16),
        "sundaes": (6, 9, 12),
        "reputation": (10, 15, 20),
    }
    assert HOUSE.combined.challenge == {
        "coins": (14, 21, 28),
        "sundaes": (8, 12, 16),
        "reputation": (15, 21, 30),
    }


def test_the_investments_cost_and_arrive_as_printed():
    assert {each.id: (each.cost, each.after_scenario) for each in HOUSE.investments} == {
        "new_plates": ((2, 3, 4), 1),
        "repair_table": ((4, 6, 8), 1),
        "additional_waiter": ((4, 6, 8), 1),
        "repair_stove": ((6, 9, 12), 1),
        "new_storeroom": ((6, 9, 12), 1),
        "training": ((6, 9, 12), 1),
        "first_temp": ((4, 6, 8), 2),
        "second_temp": ((4, 6, 8), 2),
        "specialist": ((6, 9, 12), 2),
        "additional_supplies": ((3, 3, 3), 4),
        "additional_spices": ((3, 3, 3), 4),
        "additional_time": ((4, 6, 8), 4),
        "advertising": ((4, 6, 8), 4),
    }
    assert HOUSE.star_kitchen_stock_cost == (2, 3, 4)


def test_the_box_holds_95_patrons():
    assert Counter(patron.kind for patron in HOUSE.patrons) == {
        "friend": 8,
        "regular": 22,
        "demanding": 18,
        "vip": 12,
        "sweet_tooth": 18,
        "ice_cream_lover": 12,
        "critic": 5,
    }


def test_the_box_holds_the_other_cards_and_tokens():
    cards = (HOUSE.awards, HOUSE.training_cards, HOUSE.specialist_cards, HOUSE.events)
    assert [len(each) for each in (*cards, HOUSE.sundaes)] == [10, 9, 8, 24, 20]


def test_the_supply_has_its_counts():
    assert {row.food: row.pieces for row in HOUSE.supply} == {
        **dict.fromkeys(("meat", "vegetables"), 24),
        **dict.fromkeys(("salad", "bread", "pasta", "cheese", "cream", "fruit"), 15),
        **dict.fromkeys(("white", "black", "green", "cocoa"), 12),
        **dict.fromkeys(("yellow", "red"), 10),
        **dict.fromkeys(("vanilla", "chocolate", "strawberry"), 12),
    }


def test_the_stations_have_their_spaces():
    assert HOUSE.board.spaces == {
        **dict.fromkeys(("reception", "spice_bag", "sink", "freezer"), (1, 2, 2)),
        **dict.fromkeys(("cold_store", "new_store", "dry_store", "fridge"), (2, 2, 2)),
        "dining_room": (2, 3, 4),
        "stove": (4, 5, 6),
    }


def test_scenario_7_and_the_combined_game_share_the_printed_deck():
    deck = HOUSE.scenarios[6].deck
    assert [(pile.kinds, pile.cards) for pile in deck.piles] == [
        (("friend", "regular", "demanding", "vip"), 36),
        (("sweet_tooth",), 18),
        (("ice_cream_lover",), 12),
    ]
    assert (deck.critics, deck.critics_among) == ((3, 4, 5), (20, 30, 40))
    assert HOUSE.combined.deck == replace(deck, house=True)


@pytest.mark.parametrize(
    ("lowest", "highest", "earned"),
    [
        (0, 99, "Newcomer of the year"),
        (100, 129, "1-star restaurant"),
        (130, 159, "2-star restaurant"),
        (160, 199, "3-star restaurant"),
        (200, 239, "Best restaurant in the country"),
        (240, 5000, "Best restaurant in the world"),
    ],
)
def test_each_title_spans_its_printed_scores(lowest, highest, earned):
    assert title(HOUSE, lowest) == title(HOUSE, highest) == earned


def test_only_the_cards_whose_text_is_printed_are_not_house_content():
    cards = HOUSE.patrons + HOUSE.awards + HOUSE.training_cards + HOUSE.specialist_cards
    assert [card.id for card in cards + HOUSE.events + HOUSE.sundaes if not card.house] == [
        "highly_specialized",
        "advanced_refrigeration",
        "efficient",
    ]
    assert [scenario.deck.house for scenario in HOUSE.scenarios] == [True] * 6 + [False]


def test_the_figures_that_the_rulebook_leaves_out_are_house_content():
    starts = [scenario.start for scenario in (*HOUSE.scenarios, HOUSE.combined)]
    assert all(entry.house for entry in (HOUSE.board, HOUSE.office, *HOUSE.plates, *starts))


def test_an_order_earns_about_2_coins_beyond_what_its_food_costs():
    def cost(recipe):
        spices = sum(1 / 2 if spice in ("red", "yellow") else 1 / 3 for spice in recipe.spices)
        return len(recipe.ingredients) / 5 + spices + len(recipe.scoops) / 3

    margins = [patron.coins - sum(map(cost, patron.dishes)) for patron in HOUSE.patrons]
    assert sum(margins) / len(margins) == pytest.approx(2, abs=0.25)
