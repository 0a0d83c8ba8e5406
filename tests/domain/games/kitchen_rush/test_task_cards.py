"""Training and specialist cards, each by name."""

import pytest

from domain.games.kitchen_rush import actions as a
from tests.domain.games.kitchen_rush.scenes import (
    BURGER,
    CAKE,
    FRIEND,
    HOUSE,
    SALAD,
    SWEET,
    TOKEN,
    VIP,
    by_name,
    in_setup,
    in_shift,
    main,
    patron,
)

MOUSSE = patron("Chocolate mousse")
PLATE = main(BURGER)
WASH_ALL = [a.WashPlate(size) for size in ("small", "medium", "large", "platter")]
BUY = a.Buy("meat", "cold_store")
ALL_CHILLING = [a.Chill(main(CAKE)), a.Chill(main(MOUSSE)), a.Chill(main(CAKE))]

TRAINING = {
    "Advanced Refrigeration": ALL_CHILLING[:1],
    "Molecular Cuisine": [a.TakeScoop(flavour, PLATE) for flavour in TOKEN.scoops * 2],
    "Flash Frying": [a.Cook(PLATE)],
    "Kitchen Hygiene": WASH_ALL[:3],
    "Purchasing": [BUY],
    "Hospitality": [a.ThrowOut(0), a.ThrowOut(1)],
    "Table Service": [a.TakeOrder(0, ())],
    "Seasoning": [a.TakeSpice(spice, PLATE) for spice in ("red", "black") * 2],
    "Mise en Place": [a.TakeIngredient(each, PLATE) for each in ("meat", "salad") * 3],
}
SPECIALIST = {
    "Efficient": (ALL_CHILLING, True),
    "Ice Cold": ([a.TakeScoop("vanilla", PLATE)] * 5, True),
    "Well Seasoned": ([a.TakeSpice("red", PLATE)] * 5, True),
    "Thorough": (WASH_ALL, True),
    "Fiery": ([a.Cook(PLATE)] * 3, False),
    "Shrewd": ([BUY] * 3, False),
    "Charming": ([a.ThrowOut(table) for table in range(4)], False),
    "Attentive": ([a.OfferSundaes((0, 1)), a.TakeOrder(0, ()), a.ServeOrder(CAKE.id)], False),
}
"""What the card allows, and whether its task is still open afterwards."""


def busy_kitchen():
    kitchen = in_shift(players=4, investments=["specialist"]).seat(FRIEND, SALAD, SWEET, VIP)
    return kitchen.hold(BURGER).hold(CAKE, done=True, chilled=0).hold(MOUSSE, done=True, chilled=0)


def trained(name):
    return busy_kitchen().arrange_chef(0, training=by_name(HOUSE.training_cards, name))


def with_specialist_card(name):
    card = by_name(HOUSE.specialist_cards, name)
    kitchen = busy_kitchen().arrange(specialist_cards=(card,))
    return kitchen, a.PlaceHourglass("specialist", card.station, card.id)


def dealt(scenario):
    """The names of all the cards that many set-ups turn up."""
    states = [
        in_setup(scenario, 4, investments=["training", "specialist"], seed=seed).state
        for seed in range(20)
    ]
    training = {chef.training.name for state in states for chef in state.chefs}
    return training | {card.name for state in states for card in state.specialist_cards}


@pytest.mark.parametrize("name", [card.name for card in HOUSE.training_cards])
def test_a_training_card_allows_just_what_it_says_without_an_hourglass(name):
    kitchen = trained(name)
    for action in (a.UseTraining(), *TRAINING[name]):
        kitchen.act(0, action)
    assert kitchen.task() is None
    assert not any(glass.station for glass in kitchen.state.hourglasses)


def test_a_training_card_is_used_once_a_shift_and_kept():
    kitchen = trained("Purchasing")
    kitchen.act(0, a.UseTraining())
    assert (
        kitchen.refusal(0, a.UseTraining()) == kitchen.refusal(1, a.UseTraining()) == "no_training"
    )
    kitchen.end_shift()
    assert kitchen.all_ready().refusal(0, a.UseTraining()) is None


def test_a_training_card_needs_no_free_space():
    kitchen = trained("Kitchen Hygiene").visit("sink", seat=1).visit("sink", seat=2)
    assert kitchen.refusal(0, a.PlaceHourglass("0a", "sink")) == "station_full"
    assert kitchen.refusal(0, a.UseTraining()) is None


def test_each_player_gets_a_different_training_card_and_3_specialist_cards_are_turned_up():
    state = in_setup(3, 4, investments=["training", "specialist"]).state
    assert len({chef.training.id for chef in state.chefs}) == 4
    assert len(set(state.specialist_cards)) == 3


def test_without_the_investments_there_are_no_cards():
    state = in_setup(7).state
    assert ([chef.training for chef in state.chefs], state.specialist_cards) == ([None, None], ())


def test_the_fridge_cards_wait_for_scenario_4_and_the_freezer_cards_for_5():
    third, fourth, fifth = map(dealt, (3, 4, 5))
    assert fourth - third == {"Advanced Refrigeration", "Efficient"}
    assert fifth - fourth == {"Molecular Cuisine", "Ice Cold"}


@pytest.mark.parametrize("name", [card.name for card in HOUSE.specialist_cards])
def test_a_specialist_card_allows_what_it_says(name):
    kitchen, placement = with_specialist_card(name)
    actions, still_open = SPECIALIST[name]
    for action in (placement, *actions):
        kitchen.act(0, action)
    assert (kitchen.task() is not None) == still_open


def test_well_seasoned_empties_the_bag_before_it_draws_on_the_supply():
    kitchen, placement = with_specialist_card("Well Seasoned")
    kitchen.stock("spice_bag", red=1).arrange(supply={**kitchen.state.supply, "red": 1})
    red = a.TakeSpice("red", PLATE)
    kitchen.act(0, placement)
    assert [kitchen.act(0, red)[0].store for _ in range(2)] == ["spice_bag", None]
    assert kitchen.refusal(0, red) == "out_of_stock"


def test_a_specialist_card_is_used_once_a_shift_for_1_coin():
    kitchen, placement = with_specialist_card("Fiery")
    kitchen.act(0, placement)
    kitchen.advance(30_000)
    assert kitchen.refusal(1, placement) == "card_not_usable"
    kitchen.act(1, a.PlaceHourglass("specialist", "stove"))
    assert kitchen.task(1).left == 1
    assert kitchen.end_shift().specialist_fees == 1
    assert kitchen.all_ready().refusal(1, placement) is None


def test_the_specialist_is_free_when_no_card_is_used():
    kitchen, _ = with_specialist_card("Fiery")
    kitchen.act(0, a.PlaceHourglass("specialist", "stove"))
    assert kitchen.end_shift().specialist_fees == 0


@pytest.mark.parametrize(
    "placement",
    [("0a", "stove", "fiery"), ("specialist", "sink", "fiery"), ("specialist", "sink", "thorough")],
)
def test_a_card_needs_the_specialist_its_own_station_and_to_be_face_up(placement):
    kitchen, _ = with_specialist_card("Fiery")
    assert kitchen.refusal(0, a.PlaceHourglass(*placement)) == "card_not_usable"
