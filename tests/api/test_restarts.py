import time
from datetime import datetime
from random import Random

import msgspec

from domain.registry import RULESETS
from domain.table.match import Match
from tests.support.api import Api, ok, with_key
from tests.support.forked import ForkedServer
from tests.support.play import SHORT, caught_up, kinds, open_diner, timeless
from tests.support.server import ServerThread, eventually
from tests.support.sql import sql

KEY = "7c9e6679-7425-40de-944b-e07fc1f90ae7"


def test_a_kill_in_mid_game_and_across_a_deadline_loses_no_step_key_or_timer(database):
    def create():
        body = {"ruleset": "souvlaki-wars", "players": 2}
        return ok(api.post("/v1/games", json=body, headers=with_key(KEY)), 201)

    with ForkedServer(database) as server, Api(server.url) as api:
        created = create()
        game, rng = api.start(options=SHORT, seed=1), Random(1)
        game.play(rng, moves=6)
        seat = game.on_turn()
        action = seat.look()["legal_actions"][0]
        answer, steps = seat.act(action, KEY), seat.steps()
        diner = api.start("panic-diner", seed=3, clock={"speed": 90})
        day = open_diner(diner)

        server.kill()
        time.sleep(max(0, datetime.fromisoformat(day["deadline"]).timestamp() - time.time()))
        server.start()

        eventually(lambda: sql(database, "SELECT 1 FROM steps WHERE cause = 'timer'"))
        [timer] = diner.steps(after=day["version"])
        assert (timer["at"], kinds(timer)[0]) == (day["deadline"], "day_ended")
        assert seat.steps() == steps
        assert timeless(seat.act(action, KEY)["game"]) == timeless(answer["game"])
        assert create() == created
        assert game.play(rng)["result"]["reason"] == "round_limit"


def test_a_stream_is_closed_by_a_stopping_server_and_resumes_on_the_next(timed):
    game = timed.api.start(seed=1)
    with game.stream() as frames:
        caught_up(frames)
        timed.stop()
        assert [frame for frame in frames if frame.event != "ping"] == []
    timed.start()
    game.play(Random(1), moves=2)
    with game.stream({"Last-Event-ID": "3"}) as frames:
        assert caught_up(frames) == game.steps(after=3)


def test_a_bot_campaign_survives_restarts_in_mid_shift_and_between_scenarios(database):
    """The same bots play it in process, unbroken. Seat 0 is copied from there, to hold it still."""
    unbroken = Match.start(RULESETS["kitchen-rush"], 2, seed=1)

    def play_until(has_come):
        while not (has_come(unbroken.view(0)) and 0 in unbroken.waiting_for):
            entry = unbroken.let_bot_move(unbroken.waiting_for[0])
            if entry.seat == 0:
                seat.look(until="turn")
                seat.act(msgspec.to_builtins(entry.action))
        assert seat.look(until="turn")["view"] == as_json(unbroken.view(0))

    with ServerThread(database) as server, Api(server.url) as api:
        game = api.start("kitchen-rush", bots=["standard"], seed=1, clock={"mode": "stepped"})
        seat = game.seats[0]
        play_until(lambda view: view.phase == "shift" and view.now_ms > 40_000)
        server.restart()
        play_until(lambda view: view.phase == "investing")
        server.restart()
        play_until(lambda view: view.scenario == 2)

        version = seat.look()["version"] + 1
        ok(seat.request("DELETE", "/seats/0"), 204)
        server.restart()
        for _ in range(30):
            unbroken.let_bot_move(unbroken.waiting_for[0])
        eventually(lambda: game.look()["version"] >= version + 30)
        assert game.look(version=version + 30)["view"] == as_json(unbroken.view(None))


def as_json(view):
    return msgspec.json.decode(msgspec.json.encode(view))
