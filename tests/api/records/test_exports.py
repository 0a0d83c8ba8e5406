import json
from random import Random

import pytest

from domain.registry import RULESETS
from tests.support.api import Caller, ok, refused


def called_off(api, ruleset="souvlaki-wars", moves=12, **fields):
    game = api.start(ruleset, clock={"mode": "stepped"}, **fields)
    game.seats[0].act({"type": "say", "text": "Καλή όρεξη 🥙"})
    game.play(Random(1), moves)
    ok(game.host.request("DELETE"), 204)
    return game


def test_a_game_is_exported_only_once_it_has_finished(api):
    game = api.start()
    assert refused(game.get("/export")) == (409, "game_not_finished")
    assert refused(game.seats[0].get("/export")) == (409, "game_not_finished")


def test_an_export_holds_the_settings_the_pack_the_seed_and_every_step(api):
    game = called_off(api, seed="feta", options={"events": False}, metadata={"league": 3})
    record = ok(game.get("/export"))
    assert (record["format"], record["seed"]) == (1, "feta")
    assert record["settings"]["options"] == game.look()["options"]
    assert record["settings"]["metadata"] == {"league": 3}
    assert record["content"] == ok(game.get("/content"))
    assert [step["at"] for step in record["steps"]] == [step["at"] for step in game.steps()]


def test_an_export_withholds_nothing_that_any_seat_was_shown(api):
    game = called_off(api, seed=1)
    told = [step["events"] for step in ok(game.get("/export"))["steps"]]
    assert told != [step["events"] for step in game.steps()]
    shown = [[step["events"] for step in seat.steps()] for seat in game.seats.values()]
    for events, *by_seat in zip(told, *shown, strict=True):
        assert all(event in seen for event, *seen in zip(events, *by_seat, strict=True))


def test_an_export_holds_no_token_and_no_trace_of_a_key(api):
    game = api.start()
    game.seats[0].act("resign", key="a-key-that-is-secret")
    text = game.get("/export").text
    secrets = [game.host.token, game.invite_code, "a-key-that-is-secret", "hash"]
    secrets += [token for seat in game.seats.values() for token in (seat.token, seat.watch_token)]
    assert [secret for secret in secrets if secret in text] == []


def test_a_browser_saves_an_export_under_the_games_name(api):
    game = called_off(api, moves=0)
    disposition = game.get("/export").headers["content-disposition"]
    assert disposition == f'attachment; filename="souvlaki-wars-{game.id}.json"'


def test_a_wrong_token_gets_no_export(api):
    game = called_off(api, moves=0)
    assert refused(Caller(api, game.id, "wrong").get("/export")) == (401, "invalid_token")


@pytest.mark.parametrize("ruleset", RULESETS)
def test_an_import_is_the_same_game_and_exports_the_same_bytes(api, ruleset):
    game = called_off(api, ruleset, listed=True, open=True)
    record = game.get("/export").content
    answer = api.post("/v1/imports", content=record)
    imported = ok(answer, 201)
    copy = Caller(api, imported["id"])
    assert answer.headers["location"] == f"/v1/games/{copy.id}"
    assert copy.get("/export").content == record
    assert copy.steps() == game.steps()
    changed = {"id": copy.id, "imported": True, "listed": False, "open": False}
    for version in (1, 5, len(json.loads(record)["steps"])):
        assert copy.look(version=version) == game.look(version=version) | changed
    assert (imported["game"]["status"], imported["game"]["imported"]) == ("finished", True)


def test_a_game_called_off_in_its_lobby_goes_there_and_back(api):
    game = api.create(players=3, bots=["random"])
    game.join()
    ok(game.host.request("DELETE"), 204)
    imported = ok(api.post("/v1/imports", content=game.get("/export").content), 201)
    assert imported["game"]["result"] == {
        "reason": "aborted",
        "winners": [],
        "scores": [0, 0, 0],
        "forfeits": [],
    }
