import pytest

from domain.games.kitchen_rush.actions import Buy
from domain.games.kitchen_rush.events.work import FoodBought
from tests.domain.games.kitchen_rush.scenes import in_shift


@pytest.mark.parametrize(
    ("purchase", "store", "food"),
    [
        (Buy("fruit", "cold_store"), "cold_store", {"fruit": 5}),
        (Buy("pasta", "dry_store"), "dry_store", {"pasta": 5}),
        (Buy(spices=("cocoa", "white", "cocoa")), "spice_bag", {"white": 1, "cocoa": 2}),
        (Buy(spices=("red", "yellow")), "spice_bag", {"yellow": 1, "red": 1}),
        (
            Buy(scoops=("strawberry", "vanilla", "vanilla")),
            "freezer",
            {"vanilla": 2, "strawberry": 1},
        ),
    ],
)
def test_one_coin_buys_5_ingredients_3_cheap_spices_2_dear_ones_or_3_scoops(purchase, store, food):
    kitchen = in_shift(coins=1)
    before = kitchen.state
    after = kitchen.visit("market", purchase).state
    for name, pieces in food.items():
        assert after.stores[store][name] == before.stores[store][name] + pieces
        assert after.supply[name] == before.supply[name] - pieces
    assert (after.coins, kitchen.task()) == (0, None)


@pytest.mark.parametrize(
    ("purchase", "code"),
    [
        (Buy("bread", "cold_store"), "wrong_storeroom"),
        (Buy("meat", "dry_store"), "wrong_storeroom"),
        (Buy("meat", "new_store"), "wrong_storeroom"),
        (Buy("meat"), "wrong_storeroom"),
        (Buy(), "not_for_sale"),
        (Buy(spices=("red", "red", "red")), "not_for_sale"),
        (Buy(spices=("red", "white")), "not_for_sale"),
        (Buy("meat", "cold_store", spices=("red", "red")), "not_for_sale"),
        (Buy("cream", "cold_store"), "not_in_this_scenario"),
        (Buy(spices=("white", "white", "cocoa")), "not_in_this_scenario"),
        (Buy(scoops=("vanilla",) * 3), "not_in_this_scenario"),
    ],
)
def test_other_purchases_are_refused(purchase, code):
    assert in_shift(3).visit("market").refusal(0, purchase) == code


def test_nothing_is_bought_without_a_coin():
    kitchen = in_shift(coins=0).visit("market")
    assert kitchen.refusal(0, Buy("meat", "cold_store")) == "not_enough_money"


def test_the_supply_is_finite():
    kitchen = in_shift()
    kitchen.arrange(supply={**kitchen.state.supply, "meat": 2})
    kitchen.visit("market", Buy("meat", "cold_store"))
    assert kitchen.told(FoodBought) == [FoodBought(0, "cold_store", {"meat": 2}, 1)]
    assert kitchen.visit("market").refusal(0, Buy("meat", "cold_store")) == "sold_out"
