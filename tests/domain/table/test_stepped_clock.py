from domain.games.panic_diner.actions import Flip
from domain.games.panic_diner.state import DAY_MS
from domain.table.actions import WAIT, Pause, Resume
from tests.domain.table.driver import diner, kinds, refusal


def day(players=3, **clock):
    return diner(players, mode="stepped", **clock).open_diner()


def test_time_stands_still_while_a_seat_is_free():
    table = day()
    table.flip(0)
    assert table.advance(10 * DAY_MS) == []
    assert (table.look().clock.now_ms, table.look().deadline) == (0, None)


def test_free_seats_act_one_at_a_time_in_rotation():
    table = day()
    assert refusal(table.act, 1, WAIT) == "not_your_turn"
    for seat in (0, 1, 2, 0, 1):
        assert table.waiting_for == (seat,)
        table.flip(seat)


def test_when_every_seat_is_busy_time_jumps_to_the_first_that_comes_free():
    table = day(pace_ms=400)
    assert [table.flip(seat).now_ms for seat in (0, 1, 2, 0, 1, 2)] == [0, 0, 400, 400, 400, 800]


def test_wait_rests_a_seat_until_time_next_moves():
    table = day(2)
    table.act(0, WAIT)
    assert (table.waiting_for, table.look().clock.resting) == ((1,), (True, False))
    table.flip(1)
    assert (table.waiting_for, table.game.now) == ((0,), 1000)


def test_wait_is_listed_only_in_a_running_day():
    table = diner(mode="stepped")
    assert WAIT not in table.legal_actions(0)
    assert refusal(table.act, 0, WAIT) == "illegal_action"
    assert WAIT in table.open_diner().legal_actions(0)


def test_every_seat_may_act_at_once_between_days():
    assert diner(3, mode="stepped").waiting_for == (0, 1, 2)


def test_a_timer_fires_inside_the_step_that_moves_time_to_it():
    table = day(2)
    table.act(0, WAIT)
    step = table.act(1, WAIT)
    assert (step.now_ms, kinds(step)[:3]) == (DAY_MS, ["SeatRested", "TimeMoved", "DayEnded"])
    assert table.waiting_for == (0, 1)


def test_a_new_day_finds_no_seat_busy_from_the_last():
    table = day(2, pace_ms=2 * DAY_MS)
    table.flip(0), table.flip(1)
    assert (table.open_diner().waiting_for, table.game.now) == ((0,), DAY_MS)


def test_a_pause_keeps_the_rotation():
    table = day()
    table.flip(0), table.act(2, Pause())
    assert refusal(table.act, 1, Flip(table.look().view.table[0].id)) == "game_paused"
    table.act(0, Resume())
    assert table.waiting_for == (1,)


def test_a_bot_takes_its_turn_in_the_rotation_and_waits_for_a_person_s():
    table = day(bots=("random",))
    table.flip(0)
    assert table.advance(DAY_MS) == []
    table.flip(1)
    assert [step.seat for step in table.advance(DAY_MS)] == [2]
