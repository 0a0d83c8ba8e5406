import pytest

from domain.games.kitchen_rush.actions import (
    Chill,
    Cook,
    PlaceHourglass,
    Scrap,
    TakeIngredient,
    TakeOrder,
    TakeScoop,
    TakeSpice,
    WashPlate,
)
from domain.games.kitchen_rush.rules.dishes import Lacks
from tests.domain.games.kitchen_rush.scenes import (
    BURGER,
    CAKE,
    DEMANDING,
    SALAD,
    TOKEN,
    WITH_ICE_CREAM,
    in_shift,
    main,
    patron,
)

PLATE = main(BURGER)


def test_one_trip_fetches_any_number_of_ingredients_for_any_of_ones_plates():
    kitchen = in_shift().hold(BURGER).hold(SALAD)
    kitchen.visit(
        "cold_store",
        *(TakeIngredient(each, PLATE) for each in ("meat", "salad")),
        *(TakeIngredient(each, main(SALAD)) for each in ("salad", "vegetables", "cheese")),
    )
    assert kitchen.dish(PLATE).lacks == Lacks(False, ("bread",), ("black",), 1, 0, ())
    assert kitchen.dish(main(SALAD)).lacks.ingredients == ()
    assert kitchen.refusal(0, TakeIngredient("salad", PLATE)) == "out_of_stock"


def test_bread_and_pasta_are_kept_apart_from_the_rest():
    kitchen = in_shift().hold(BURGER)
    assert kitchen.visit("cold_store").refusal(0, TakeIngredient("bread", PLATE)) == "out_of_stock"
    assert kitchen.visit("dry_store").refusal(0, TakeIngredient("meat", PLATE)) == "out_of_stock"
    assert kitchen.refusal(0, TakeIngredient("bread", PLATE)) is None


def test_a_player_works_only_on_their_own_plates():
    kitchen = in_shift().hold(BURGER, seat=1).visit("cold_store")
    assert kitchen.refusal(0, TakeIngredient("meat", PLATE)) == "not_your_plate"


def test_nothing_goes_on_a_dish_that_has_no_plate():
    kitchen = in_shift().hold(BURGER, size=None).visit("cold_store")
    assert kitchen.refusal(0, TakeIngredient("meat", PLATE)) == "not_your_plate"


def test_a_cooked_plate_takes_spices_but_no_more_ingredients():
    kitchen = in_shift().hold(BURGER, done=True, spices=())
    assert kitchen.visit("cold_store").refusal(0, TakeIngredient("meat", PLATE)) == "already_cooked"
    assert kitchen.visit("spice_bag", TakeSpice("black", PLATE)).dish(PLATE).right


def test_the_stove_cooks_one_level_a_visit_up_to_3():
    kitchen = in_shift().hold(BURGER)
    for level in (1, 2, 3):
        assert kitchen.visit("stove", Cook(PLATE)).dish(PLATE).cooked == level
    assert kitchen.visit("stove").refusal(0, Cook(PLATE)) == "fully_cooked"


@pytest.mark.parametrize(
    "mistake",
    [
        {"size": "large"},
        {"ingredients": ("meat", "meat")},
        {"spices": ("red",)},
        {"scoops": ("vanilla",)},
        {"ingredients": ("bread", "meat"), "cooked": 1},
        {"ingredients": ("bread", "meat", "salad"), "cooked": 2},
        {"ingredients": ("bread", "meat", "salad"), "cooked": 1, "chilled": 1},
    ],
)
def test_a_plate_is_ruined_when_no_addition_can_make_it_right(mistake):
    assert in_shift().hold(BURGER, **mistake).dish(PLATE).ruined


def test_a_plate_that_only_lacks_something_is_neither_ruined_nor_right():
    dish = in_shift().hold(DEMANDING, done=True, cooked=1, spices=("green",)).dish(main(DEMANDING))
    assert (dish.ruined, dish.right) == (False, False)
    assert dish.lacks == Lacks(False, (), ("black",), 1, 0, ())


def test_the_cake_is_chilled_twice_and_only_after_cooking_and_cocoa():
    """The rulebook's example in scenario 4."""
    cake = main(CAKE)
    kitchen = in_shift(4).seat(CAKE).visit("dining_room", TakeOrder(0, ("large",)))
    kitchen.visit("dry_store", TakeIngredient("bread", cake), TakeIngredient("bread", cake))
    kitchen.visit("cold_store", TakeIngredient("cream", cake))
    assert kitchen.visit("fridge").refusal(0, Chill(cake)) == "not_ready_to_chill"
    kitchen.visit("stove", Cook(cake))
    assert kitchen.visit("fridge").refusal(0, Chill(cake)) == "not_ready_to_chill"
    kitchen.visit("spice_bag", TakeSpice("cocoa", cake)).visit("fridge", Chill(cake))
    assert (kitchen.dish(cake).chilled, kitchen.refusal(0, Chill(cake))) == (1, "no_task")
    kitchen.act(0, PlaceHourglass("0b", "fridge"))
    kitchen.act(0, Chill(cake))
    assert kitchen.end_shift().orders[0].coins == CAKE.coins


def test_spices_alone_do_not_make_a_dish_ready_to_chill():
    mousse = patron("Chocolate mousse")
    kitchen = in_shift().hold(CAKE, done=True, cooked=0, chilled=0).hold(mousse, spices=("cocoa",))
    kitchen.visit("fridge")
    assert kitchen.refusal(0, Chill(main(CAKE))) == "not_ready_to_chill"
    assert kitchen.refusal(0, Chill(main(mousse))) == "not_ready_to_chill"


def test_a_plate_is_chilled_at_most_twice():
    kitchen = in_shift().hold(CAKE, done=True).visit("fridge")
    assert kitchen.refusal(0, Chill(main(CAKE))) == "fully_chilled"


def test_one_trip_to_the_freezer_finishes_sundaes_and_dishes_that_are_ready():
    alaska, sundae = main(WITH_ICE_CREAM), f"{BURGER.id}.sundae"
    kitchen = in_shift(players=3).hold(BURGER, sundae=TOKEN)
    kitchen.hold(WITH_ICE_CREAM, done=True, scoops=()).visit(
        "freezer",
        *(TakeScoop(flavour, sundae) for flavour in TOKEN.scoops),
        *(TakeScoop(flavour, alaska) for flavour in ("chocolate", "strawberry")),
    )
    assert kitchen.dish(sundae).right
    assert kitchen.dish(alaska).right
    assert kitchen.state.stores["freezer"] == {"vanilla": 1, "chocolate": 0, "strawberry": 1}


@pytest.mark.parametrize("unready", [{"chilled": 0}, {"spices": ()}, {"cooked": 0}])
def test_a_scoop_on_a_dish_that_is_not_ready_ruins_it(unready):
    alaska = main(WITH_ICE_CREAM)
    kitchen = in_shift().hold(WITH_ICE_CREAM, done=True, scoops=(), **unready)
    assert kitchen.visit("freezer", TakeScoop("strawberry", alaska)).dish(alaska).ruined


def test_scrapping_sends_the_food_to_the_supply_and_the_plate_to_the_sink():
    kitchen = in_shift().hold(BURGER, done=True)
    before = kitchen.state
    kitchen.act(0, Scrap(PLATE))
    for food in ("bread", "meat", "salad", "black"):
        assert kitchen.state.supply[food] == before.supply[food] + 1
    assert kitchen.state.dirty["medium"] == 2
    assert kitchen.dish(PLATE).lacks == Lacks(
        True, ("bread", "meat", "salad"), ("black",), 1, 0, ()
    )


def test_one_visit_to_the_sink_washes_up_to_3_dirty_plates():
    kitchen = in_shift().visit("sink", WashPlate("small"), WashPlate("large"))
    assert kitchen.refusal(0, WashPlate("small")) == "no_dirty_plate"
    kitchen.act(0, WashPlate("platter"))
    assert list(kitchen.state.clean.values()) == [3, 2, 3, 2, 4]
    assert kitchen.refusal(0, WashPlate("medium")) == "no_task"
