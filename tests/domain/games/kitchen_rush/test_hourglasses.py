import pytest

from domain.games.kitchen_rush.actions import Cook, PlaceHourglass, Ready, TakeIngredient
from domain.games.kitchen_rush.events.work import SandRanOut
from tests.domain.games.kitchen_rush.scenes import BURGER, in_setup, in_shift, main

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


def test_placing_another_hourglass_closes_the_task_and_the_new_one_outlasts_the_old_sand():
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
