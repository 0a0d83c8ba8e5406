from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from random import Random

import httpx
import pytest

from tests.support.api import ok, refused
from tests.support.play import metric, move, say, timeless
from tests.support.server import eventually


@contextmanager
def held(caller, **params):
    """A long poll that the server is known to be holding."""
    eventually(lambda: metric(caller.api, "shortorder_streams") == 0)
    with ThreadPoolExecutor(1) as thread:
        poll = thread.submit(caller.get, wait=55, **params)
        eventually(lambda: metric(caller.api, "shortorder_streams") == 1)
        yield poll


def test_a_past_version_is_the_position_as_the_caller_saw_it(api):
    game, rng = api.start(seed=1), Random(1)
    seat, seen = game.seats[1], []
    for _ in range(6):
        seen.append(timeless(seat.look()))
        game.play(rng, moves=1)
    assert [timeless(seat.look(version=each["version"])) for each in seen] == seen
    assert timeless(game.look(version=1)) == timeless(game.created["game"])


@pytest.mark.parametrize(
    ("path", "params"),
    [
        ("", {"version": 2}),
        ("", {"version": 0}),
        ("", {"after": 2}),
        ("", {"wait": 56}),
        ("", {"wait": "nan"}),
        ("", {"until": "dawn"}),
        ("", {"version": 1, "after": 0}),
        ("/steps", {"after": 2}),
        ("/steps", {"limit": 0}),
    ],
)
def test_a_malformed_or_future_parameter_is_refused_by_name(api, path, params):
    response = api.create().get(path, **params)
    assert refused(response) == (422, "invalid_request")
    assert response.json()["errors"][0]["path"] == next(iter(params))


def test_steps_come_in_pages(api):
    game = api.start()
    pages = [ok(game.get("/steps", after=after, limit=2)) for after in (0, 2, 3)]
    versions = [([step["version"] for step in page["steps"]], page["more"]) for page in pages]
    assert versions == [([1, 2], True), ([3], False), ([], False)]


def test_another_seat_sees_that_cards_were_drawn_but_not_which(api):
    game = api.start(seed=1)
    game.play(Random(1), moves=2)

    def first_draw_of_seat_0(caller):
        events = caller.steps()[-1]["events"]
        return next(x for x in events if x["type"].startswith("food_drawn") and x["seat"] == 0)

    own = first_draw_of_seat_0(game.seats[0])
    hidden = {"type": "food_drawn_unseen", "seat": 0, "count": len(own["cards"])}
    assert first_draw_of_seat_0(game.seats[1]) == first_draw_of_seat_0(game) == hidden


def test_a_long_poll_is_held_until_the_version_passes(api):
    game = api.create()
    with held(game, after=1) as poll:
        game.join()
        assert ok(poll.result())["version"] == 2


def test_until_turn_is_held_through_chat_until_the_caller_is_awaited(api):
    game = api.start()
    mover = game.on_turn()
    idler = game.seats[1 - mover.seat]
    with held(idler, until="turn") as poll:
        mover.act(say())
        move(mover)
        seen = ok(poll.result())
    assert (seen["version"], seen["waiting_for"]) == (5, [idler.seat])


@pytest.mark.parametrize("until", ["turn", "finished"])
def test_the_end_of_the_game_ends_any_wait(api, until):
    game = api.start()
    with held(game, until=until) as poll:
        move(game.on_turn())
        game.host.request("DELETE")
        assert ok(poll.result())["status"] == "finished"


@pytest.mark.parametrize("params", [{"after": 3}, {"until": "turn"}, {"until": "finished"}])
def test_a_long_poll_that_times_out_answers_with_the_current_snapshot(api, params):
    assert api.start().look(wait=0.02, **params)["version"] == 3


def test_a_long_poll_whose_token_dies_is_refused_and_not_shown_the_next_occupant_s_seat(api):
    game = api.create()
    with held(game.join(), until="turn") as poll:
        game.host.request("DELETE", "/seats/0")
        assert refused(poll.result()) == (401, "invalid_token")


def test_an_abandoned_long_poll_is_let_go(api):
    game = api.create()
    with pytest.raises(httpx.ReadTimeout):
        game.request("GET", params={"after": 1, "wait": 55}, timeout=httpx.Timeout(60, read=0.2))
    assert eventually(lambda: metric(api, "shortorder_streams") == 0, seconds=45)
