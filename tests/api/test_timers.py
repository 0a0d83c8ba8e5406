from itertools import pairwise

from tests.support.api import refused
from tests.support.play import caught_up, kinds, open_diner, read_until, say, seconds_between
from tests.support.server import eventually
from tests.support.sql import sql

DAY_SECONDS = 90
WEEK_SECONDS = 604_800


def timer_steps(server, game):
    """Asked of the database, since a read of the game would fire them."""
    query = "SELECT version FROM steps WHERE game_id = :id AND cause IN ('timer', 'timeout')"
    return sql(server.database, query, id=game.id)


def test_a_timer_fires_with_no_client_once_at_its_own_time_and_after_a_restart(timed, clock):
    game = timed.api.start("panic-diner", seed=3)
    for day in (1, 2):
        seen = open_diner(game)
        if day == 2:
            timed.restart()
        clock.advance(WEEK_SECONDS)
        eventually(lambda day=day: len(timer_steps(timed, game)) == day)
        [step] = game.steps(after=seen["version"])
        assert (step["at"], step["seat"]) == (seen["deadline"], None)
        assert "day_ended" in kinds(step)


def test_an_action_is_judged_before_or_after_a_timer_to_the_millisecond(timed, clock):
    game = timed.api.start("panic-diner", seed=3)
    flip = {"type": "flip", "token": open_diner(game)["view"]["table"][0]["id"]}
    clock.advance(DAY_SECONDS - 0.001)
    assert game.seats[0].act(flip)["game"]["clock"]["now_ms"] == 89_999
    clock.advance(0.001)
    assert refused(game.seats[0].send(flip)) == (409, "day_not_started")
    assert kinds(*game.steps()).count("day_ended") == 1


def test_a_read_fires_a_timer_that_is_due_and_shows_a_countdown_until_then(timed, clock):
    game = timed.api.start("panic-diner", seed=3, clock={"speed": 2})
    open_diner(game)
    clock.advance(10)
    seen = game.look()
    assert seconds_between(seen["server_time"], seen["deadline"]) == 35
    assert (seen["clock"]["now_ms"], seen["view"]["ends_at_ms"]) == (20_000, 90_000)
    clock.advance(35)
    assert (game.look()["view"]["day"], game.look()["deadline"]) == (2, None)


def test_a_pause_outlasts_a_restart_and_keeps_the_time_that_was_left(timed, clock):
    game = timed.api.start("panic-diner", seed=3)
    action = open_diner(game)["legal_actions"][0]
    clock.advance(30)
    game.seats[0].act("pause")
    timed.restart()
    clock.advance(WEEK_SECONDS)
    assert refused(game.seats[1].send(action)) == (409, "game_paused")
    seen = game.seats[1].act("resume")["game"]
    assert seconds_between(seen["server_time"], seen["deadline"]) == 60


def test_an_outage_costs_a_slow_seat_one_move_and_three_in_a_row_cost_it_the_game(timed, clock):
    game = timed.api.start(clock={"turn_seconds": 60}, seed=1)
    timed.stop()
    clock.advance(WEEK_SECONDS)
    timed.start()
    eventually(lambda: timer_steps(timed, game))
    assert kinds(*game.steps(after=3)) == ["turn_timed_out", "owner_chosen"]
    while (seen := game.look())["result"] is None:
        assert seconds_between(seen["server_time"], seen["deadline"]) == 60
        clock.advance(60)
    assert seen["result"]["reason"] == "last_standing"


def test_a_bot_waits_for_the_people_and_then_keeps_its_pace(timed, clock):
    game = timed.api.start("panic-diner", bots=["random"], seed=3, clock={"pace_ms": 20})
    clock.advance(WEEK_SECONDS)
    assert game.seats[0].act(say())["version"] == 3
    seen = open_diner(game)
    for _ in range(3):
        clock.advance(0.02)
        seen = game.look(after=seen["version"])
    times = [step["now_ms"] for step in game.steps(after=3) if step["seat"] == 1]
    assert [later - earlier for earlier, later in pairwise(times)] == [20, 20, 20]


def test_a_stream_sees_a_day_end_by_the_server_s_own_clock(api):
    game = api.start("panic-diner", seed=3, clock={"speed": 100})
    with game.stream() as frames:
        seen = open_diner(game)
        ended = read_until(frames, lambda x: x.event == "step" and "day_ended" in kinds(x.data))
        assert caught_up(frames) == []
    assert ended[-1].data["at"] == seen["deadline"]
    assert ended[-1].data["now_ms"] == seen["view"]["ends_at_ms"]
