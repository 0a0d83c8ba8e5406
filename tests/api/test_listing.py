import pytest

from tests.support.api import ok, refused


def page(api, **params):
    listed = ok(api.get("/v1/games", params=params))
    return [game["id"] for game in listed["games"]], listed["next_cursor"]


def test_listed_games_come_newest_first_by_ruleset_and_by_status(timed, clock):
    api = timed.api
    lobby = api.create(listed=True, open=True, metadata={"table": 4})
    lobby.join(name="Mary")
    clock.advance(1)
    playing = api.start(listed=True)
    clock.advance(1)
    diner = api.start("panic-diner", listed=True)
    diner.host.request("DELETE")
    api.create()
    assert page(api) == ([diner.id, playing.id, lobby.id], None)
    assert page(api, ruleset="souvlaki-wars")[0] == [playing.id, lobby.id]
    assert page(api, status="finished")[0] == [diner.id]
    assert page(api, ruleset="souvlaki-wars", status="playing")[0] == [playing.id]
    [summary] = ok(api.get("/v1/games", params={"status": "lobby"}))["games"]
    assert summary["seats"] == lobby.look()["seats"]
    assert (summary["open"], summary["metadata"], summary["players"]) == (True, {"table": 4}, 2)


def test_a_cursor_meets_each_game_once_though_some_tie_and_more_arrive(timed, clock):
    api = timed.api
    created = [api.create(listed=True).id for _ in range(6)]
    pages, cursor = [], ""
    while cursor is not None:
        ids, cursor = page(api, limit=2, cursor=cursor)
        pages.append(ids)
        clock.advance(1)
        api.create(listed=True)
    assert [len(ids) for ids in pages] == [2, 2, 2]
    assert sorted(game_id for ids in pages for game_id in ids) == sorted(created)


@pytest.mark.parametrize(
    "params", [{"cursor": "next"}, {"limit": 0}, {"status": "over"}, {"ruleset": "chess"}]
)
def test_a_malformed_filter_is_refused_by_name(api, params):
    response = api.get("/v1/games", params=params)
    assert refused(response) == (422, "invalid_request")
    assert [error["path"] for error in response.json()["errors"]] == list(params)
