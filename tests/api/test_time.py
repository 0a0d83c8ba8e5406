from tests.support.api import ok

NEW_GAME = {"ruleset": "souvlaki-wars", "players": 2}


def test_a_clock_that_does_not_suit_the_ruleset_is_refused_with_its_path(api):
    problem = ok(api.post("/v1/games", json=NEW_GAME | {"clock": {"auto_pause": True}}), 422)
    assert [each["path"] for each in problem["errors"]] == ["clock.auto_pause"]


def test_a_lobby_shows_its_banks_and_when_it_expires(api):
    clock = {"bank_seconds": 60, "lobby_seconds": 600}
    game = ok(api.post("/v1/games", json=NEW_GAME | {"clock": clock}), 201)["game"]
    assert (game["clock"]["on_timeout"], game["clock"]["remaining_ms"]) == ("forfeit", [60_000] * 2)
    assert game["deadline"] > game["server_time"]
