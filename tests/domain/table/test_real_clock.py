from itertools import pairwise

import pytest

from domain.games.panic_diner.actions import Flip
from domain.games.panic_diner.state import DAY_MS
from domain.ruleset import Delay
from domain.table import limits, moves
from domain.table.actions import WAIT, Pause, Resume
from domain.table.snapshot import to_datetime
from domain.table.time.clock import Clock
from tests.domain.table.driver import START_MS, GameDriver, diner, kinds, refusal, souvlaki

HOUR_MS = 3_600_000


@pytest.mark.parametrize("speed", [0.25, 0.3, 1, 1.1, 7, 100])
def test_a_game_time_is_reached_at_the_first_wall_time_that_shows_it(speed):
    clock = Clock(speed).started(at=5000, now=123)
    for time in range(124, 900):
        assert clock.time_at(clock.reaches(time) - 1) < time <= clock.time_at(clock.reaches(time))


@pytest.mark.parametrize(("speed", "wall_ms"), [(0.25, 360_000), (1, 90_000), (100, 900)])
def test_a_day_ends_on_its_last_millisecond_at_any_speed(speed, wall_ms):
    table = diner(speed=speed).open_diner()
    assert table.look().deadline == to_datetime(START_MS + wall_ms)
    assert table.advance(wall_ms - 1) == []
    [timer] = table.advance(1)
    assert (timer.seat, timer.now_ms) == (None, DAY_MS)
    assert "DayEnded" in kinds(timer)
    assert table.deadline is None


def test_a_snapshot_holds_all_that_a_countdown_needs():
    table = diner(speed=2).open_diner()
    table.advance(10_000)
    seen = table.look()
    assert (seen.deadline - seen.server_time).total_seconds() == 35
    assert (seen.view.ends_at_ms - seen.clock.now_ms) / seen.clock.speed == 35_000


def test_after_an_outage_each_missed_timer_fires_once_in_order_at_its_own_time():
    def shift():
        table = GameDriver("kitchen-rush").fill()
        table.move(0), table.move(1)
        for seat in (0, 1):
            table.advance(1000)
            table.move(seat)
        return table

    missed = shift().restart_after(HOUR_MS)
    assert len(missed) >= 3
    assert missed == shift().advance(HOUR_MS)


def test_time_never_runs_backwards_when_the_server_s_clock_does():
    table = diner().open_diner()
    table.advance(5000)
    first = table.flip(0)
    table.at -= 3000
    second = table.flip(0)
    assert (second.at, second.now_ms) == (first.at, first.now_ms)


def test_people_act_at_once_and_keep_no_pace():
    table = diner(3).open_diner()
    table.flip(0), table.flip(0)
    assert table.waiting_for == (0, 1, 2)
    assert refusal(table.act, 0, WAIT) == "illegal_action"


def test_a_pause_stops_time_and_play_until_any_seat_resumes():
    table = diner().open_diner()
    table.advance(30_000)
    table.act(0, Pause())
    assert table.advance(HOUR_MS) == []
    seen = table.look(0)
    assert (seen.clock.paused, seen.clock.now_ms, seen.deadline) == (True, 30_000, None)
    assert (seen.waiting_for, seen.legal_actions) == ((), [])
    assert refusal(table.act, 0, Flip(seen.view.table[0].id)) == "game_paused"
    table.act(1, Resume())
    assert table.deadline == table.at + 60_000


def test_only_a_running_clock_pauses_and_only_a_paused_one_resumes():
    table = diner()
    assert refusal(table.act, 0, Resume()) == "game_not_paused"
    table.act(0, Pause())
    assert refusal(table.act, 1, Pause()) == "game_paused"


def test_a_competitive_game_cannot_be_paused():
    assert refusal(souvlaki().act, 0, Pause()) == "not_cooperative"


def test_a_seat_that_has_used_its_pauses_can_still_resume(monkeypatch):
    monkeypatch.setattr(limits, "MAX_PAUSES_A_SEAT", 1)
    table = diner()
    table.act(0, Pause()), table.act(0, Resume())
    assert refusal(table.act, 0, Pause()) == "pause_limit"
    table.act(1, Pause())
    assert kinds(table.act(0, Resume())) == ["GameResumed"]


@pytest.mark.parametrize("speed", [1, 10])
def test_each_bot_keeps_its_pace_in_game_time(speed):
    table = diner(3, bots=("random", "random"), pace_ms=700, speed=speed).open_diner()
    steps = table.advance(7000 // speed)
    for seat in (1, 2):
        times = [step.now_ms for step in steps if step.seat == seat]
        assert {later - earlier for earlier, later in pairwise(times)} == {700}


def test_bots_do_not_move_while_the_game_is_paused():
    table = diner(bots=("random",)).open_diner()
    table.act(0, Pause())
    assert table.advance(HOUR_MS) == []


def test_bots_do_not_make_up_for_the_moves_that_an_outage_cost_them():
    table = diner(bots=("random",)).open_diner()
    table.restart_after(30_000)
    assert [step.seat for step in table.advance(0)] == [1]


def script_bots(monkeypatch, script):
    """Let `script(seat, now)` choose for the bots: None to flip. Return their looks, as a list."""
    looks = []

    def choose(game, seat, bot, now):
        looks.append((seat, now))
        return script(seat, now) or Flip(next(iter(game.state.table)))

    monkeypatch.setattr("domain.table.time.scheduler.choose", choose)
    return looks


@pytest.mark.parametrize("stand_in", [False, True])
def test_an_idle_bot_logs_nothing_and_looks_again_after_each_step(monkeypatch, stand_in):
    table = diner(bots=() if stand_in else ("standard",)).open_diner()
    if stand_in:
        table.stand_in(1, by=1)
    first_look = table.game.pace.busy_until[1]
    looks = script_bots(monkeypatch, lambda seat, now: WAIT)
    assert table.advance(10_000) == []
    table.flip(0)
    assert ["DayEnded" in kinds(step) for step in table.advance(DAY_MS)] == [True]
    assert looks == [(1, first_look), (1, 10_000)]


def test_an_idle_bot_does_not_hold_up_another(monkeypatch):
    table = diner(3, bots=("standard", "standard")).open_diner()
    script_bots(monkeypatch, lambda seat, now: WAIT if seat == 1 else None)
    assert [(x.seat, x.now_ms) for x in table.advance(2000)] == [(2, 1000), (2, 2000)]


@pytest.mark.parametrize("speed", [0.25, 1, 10])
def test_a_bot_that_delays_logs_nothing_and_moves_when_its_delay_is_over(monkeypatch, speed):
    table = diner(bots=("standard",), speed=speed).open_diner()
    looks = script_bots(monkeypatch, lambda seat, now: Delay(4000) if now < 9000 else None)
    assert [step.now_ms for step in table.advance(int(9000 / speed))] == [9000]
    assert looks == [(1, 1000), (1, 5000), (1, 9000)]


def test_a_bot_that_an_old_log_left_resting_is_woken_by_the_next_move():
    table = diner(bots=("standard",)).open_diner()
    table.take(moves.move(table.game, 1, WAIT, table.at))
    assert table.advance(10_000) == []
    assert "SeatsWoken" in kinds(table.flip(0))
    assert [step.seat for step in table.advance(0)] == [1]


@pytest.mark.parametrize("mode", ["real", "stepped"])
@pytest.mark.parametrize("ruleset", ["panic-diner", "kitchen-rush"])
def test_between_days_bots_move_only_once_the_people_are_ready(ruleset, mode):
    table = GameDriver(ruleset, 3, bots=("standard",), mode=mode).fill()
    table.move(0)
    assert table.advance(HOUR_MS) == []
    table.move(1)
    assert table.advance(0)[0].seat == 2


def test_a_log_of_timers_pauses_and_bots_replays_to_the_same_game():
    table = diner(bots=("standard",), speed=3, turn_seconds=5).open_diner()
    table.advance(4000), table.act(0, Pause()), table.advance(500), table.act(0, Resume())
    table.advance(HOUR_MS)
    assert table.replayed() == table.game
