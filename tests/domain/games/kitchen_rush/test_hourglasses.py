import pytest

from domain.games.kitchen_rush.actions import (
    Chill,
    Cook,
    PlaceHourglass,
    Ready,
    TakeIngredient,
    UseTraining,
)
from domain.games.kitchen_rush.events.work import SandRanOut
from tests.domain.games.kitchen_rush.scenes import (
    BURGER,
    CAKE,
    HOUSE,
    by_name,
    in_setup,
    in_shift,
    main,
)

MEAT = TakeIngredient("meat", main(BURGER))


def test_a_shift_starts_when_every_seat_is_ready():
    kitchen = in_setup(2, players=3)
    kitchen.act(1, Ready())
    assert kitchen.waiting_for == (0, 2)
    assert kitchen.refusal(0, PlaceHourglass("0a", "market")) == "shift_not_running"
    kitchen.all_ready()
    assert (kitchen.state.phase, kitchen.waiting_for) == ("shift", (0, 1, 2))
    assert kitchen.refusal(0, Ready()) == "shift_running"


@pytest.mark.parametrize(("pace", "ms"), [("normal", 240_000), ("family", 300_000)])
def test_a_shift_lasts_4_minutes_or_5_for_families(pace, ms):
    kitchen = in_setup(2, pace=pace, goal="challenge")
    kitchen.advance(7000)
    assert kitchen.all_ready().view().ends_at_ms == 7000 + ms
    kitchen.advance(ms - 1)
    assert kitchen.state.phase == "shift"
    kitchen.advance(1)
    assert (kitchen.state.phase, kitchen.state.shift) == ("between_shifts", 2)


def test_an_hourglass_runs_for_30_seconds():
    kitchen = in_shift().visit("market")
    kitchen.advance(29_999)
    assert kitchen.refusal(0, PlaceHourglass("0a", "stove")) == "sand_still_running"
    kitchen.advance(1)
    assert kitchen.events[-1] == SandRanOut("0a")
    assert kitchen.refusal(0, PlaceHourglass("0a", "stove")) is None


def test_a_space_is_free_again_when_its_sand_has_run():
    kitchen = in_shift().visit("sink")
    assert kitchen.refusal(1, PlaceHourglass("1a", "sink")) == "station_full"
    kitchen.advance(30_000)
    assert kitchen.refusal(1, PlaceHourglass("1a", "sink")) is None


def test_the_market_has_room_for_everyone():
    kitchen = in_shift(players=4)
    for glass in kitchen.state.hourglasses:
        kitchen.act(glass.owner, PlaceHourglass(glass.id, "market"))
    assert [glass.station for glass in kitchen.state.hourglasses] == ["market"] * 8


def test_a_player_may_not_place_anothers_hourglass_or_one_not_hired():
    kitchen = in_shift()
    assert kitchen.refusal(0, PlaceHourglass("1a", "market")) == "not_your_hourglass"
    assert kitchen.refusal(0, PlaceHourglass("temp-1", "market")) == "not_your_hourglass"


def test_a_closed_station_takes_no_hourglass():
    kitchen = in_shift(3)
    for station in ("new_store", "fridge", "freezer"):
        assert kitchen.refusal(0, PlaceHourglass("0a", station)) == "station_closed"


def test_a_task_is_open_only_to_the_player_who_placed_the_hourglass():
    kitchen = in_shift().hold(BURGER).visit("cold_store", seat=1)
    assert kitchen.refusal(0, MEAT) == "no_task"


def test_a_task_closes_when_its_allowance_is_spent():
    kitchen = in_shift().hold(BURGER).visit("stove", Cook(main(BURGER)))
    assert kitchen.refusal(0, Cook(main(BURGER))) == "no_task"


def test_a_task_closes_when_its_sand_runs_out():
    kitchen = in_shift().hold(BURGER).visit("cold_store")
    kitchen.advance(29_999)
    assert kitchen.refusal(0, MEAT) is None
    kitchen.advance(1)
    assert kitchen.refusal(0, MEAT) == "no_task"


def test_an_hourglass_elsewhere_closes_the_task_and_the_new_one_outlasts_the_old_sand():
    kitchen = in_shift().hold(BURGER).visit("cold_store")
    kitchen.advance(10_000)
    kitchen.act(0, PlaceHourglass("0b", "stove"))
    assert kitchen.refusal(0, MEAT) == "no_task"
    kitchen.advance(25_000)
    assert kitchen.refusal(0, Cook(main(BURGER))) is None


def test_the_next_shift_starts_with_all_sand_run_out():
    kitchen = in_shift()
    kitchen.advance(239_000)
    kitchen.visit("sink").end_shift()
    assert kitchen.all_ready().task() is None
    assert kitchen.refusal(0, PlaceHourglass("0a", "sink")) is None


def test_players_take_turns_with_a_temp_worker():
    kitchen = in_shift(investments=["first_temp"])
    kitchen.act(1, PlaceHourglass("temp-1", "market"))
    assert kitchen.refusal(0, PlaceHourglass("temp-1", "stove")) == "sand_still_running"
    kitchen.advance(30_000)
    kitchen.act(0, PlaceHourglass("temp-1", "stove"))
    assert (kitchen.task(0).station, kitchen.task(1)) == ("stove", None)


def test_both_hourglasses_may_go_on_the_fridge_before_either_chill():
    """The rulebook's example in scenario 4."""
    kitchen = in_shift(4).hold(CAKE, done=True, chilled=0).visit("fridge")
    kitchen.act(0, PlaceHourglass("0b", "fridge"))
    kitchen.act(0, Chill(main(CAKE)))
    kitchen.act(0, Chill(main(CAKE)))
    assert (kitchen.dish(main(CAKE)).right, kitchen.task()) == (True, None)


@pytest.mark.parametrize(
    ("station", "left"),
    [("stove", 2), ("sink", 6), ("market", 2), ("reception", 4), ("cold_store", None)],
)
def test_a_second_hourglass_adds_its_allowance_until_the_later_sand_has_run(station, left):
    kitchen = in_shift(players=4).visit(station)
    kitchen.advance(10_000)
    kitchen.act(0, PlaceHourglass("0b", station))
    kitchen.advance(29_999)
    assert kitchen.task().left == left
    kitchen.advance(1)
    assert kitchen.task() is None


def test_another_players_hourglass_adds_nothing():
    kitchen = in_shift().visit("stove").visit("stove", seat=1)
    assert (kitchen.task(0).left, kitchen.task(1).left) == (1, 1)


@pytest.mark.parametrize("order", [1, -1])
def test_training_and_an_hourglass_add_up_and_end_with_the_sand(order):
    kitchen = in_shift().arrange_chef(0, training=by_name(HOUSE.training_cards, "Flash Frying"))
    for action in (UseTraining(), PlaceHourglass("0a", "stove"))[::order]:
        kitchen.act(0, action)
    assert kitchen.task().left == 2
    kitchen.advance(30_000)
    assert kitchen.task() is None


def test_a_second_hourglass_keeps_the_specialists_terms():
    kitchen = in_shift(players=3, investments=["specialist"])
    kitchen.arrange(specialist_cards=(by_name(HOUSE.specialist_cards, "Well Seasoned"),))
    kitchen.act(0, PlaceHourglass("specialist", "spice_bag", "well_seasoned"))
    assert kitchen.visit("spice_bag").task().from_supply
