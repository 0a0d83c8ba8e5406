"""What people write comes back as they wrote it, from memory and from either database."""

import json

import pytest

from tests.support.api import Api, Caller, ok
from tests.support.play import caught_up, say
from tests.support.players import Player
from tests.support.server import ServerThread

WRITINGS = (
    "Μαρία Παπαδοπούλου",
    "Жанна",
    "مريم \u200fשלום\u202e",  # noqa: RUF001
    "山田 花子 김민준",
    "प्रिया สมชาย",
    "\U0001f469\U0001f3fd\u200d\U0001f373 \U0001f1ec\U0001f1f7 \U00020bb7",
    "e\u0301 is not \xe9, nor \ufb01 fi",
    " \tpadded\xa0 ",
    "two\r\nlines\n\nevent: step\u2028\u2029\x85",
    "\ufeff\uffff\U0010ffff\x01\x7f",
    "'); DROP TABLE steps; -- %s :id $1 <b>&amp;",
    '\\u0000 \\ " {}',
    "\U0001f35f" * 100,
)


@pytest.mark.parametrize("escaped", [True, False], ids=["escaped", "as UTF-8"])
def test_names_chat_and_metadata_come_back_unchanged(database, escaped):
    def post(path, body, token=None):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        content = json.dumps(body, ensure_ascii=escaped).encode()
        return api.post(path, content=content, headers=headers).raise_for_status().json()

    def written_in(steps):
        events = [event for step in steps for event in step["events"]]
        return [x.get("name") or x["text"] for x in events if x["type"] in ("seat_taken", "said")]

    metadata = {writing: writing for writing in WRITINGS}
    terms = {"ruleset": "souvlaki-wars", "players": 2, "open": True, "listed": True}
    with ServerThread(database) as server, Api(server.url) as api:
        game = post("/v1/games", terms | {"metadata": metadata, "seed": WRITINGS[5]})
        path, host = f"/v1/games/{game['id']}", Caller(api, game["id"], game["host_token"])
        for writing in WRITINGS:
            seated = post(f"{path}/seats", {"name": writing})
            assert seated["game"]["seats"][0]["name"] == writing
            assert ok(api.get("/v1/games"))["games"][0]["seats"][0]["name"] == writing
            acted = post(f"{path}/actions", {"action": say(writing)}, seated["token"])
            assert written_in([acted]) == [writing]
            ok(host.request("DELETE", "/seats/0"), 204)
        ok(host.request("DELETE"), 204)

        server.restart()
        copy = Caller(api, post("/v1/imports", ok(host.get("/export")))["id"])
        for each in (host, copy):
            with each.stream(after=0) as frames:
                steps = caught_up(frames)
            assert steps == each.steps()
            assert written_in(steps) == [writing for writing in WRITINGS for _ in range(2)]
            assert each.look()["metadata"] == metadata


def test_a_players_name_comes_back_unchanged(api):
    for writing, another in zip(WRITINGS, reversed(WRITINGS), strict=True):
        player = Player.new(api, writing)
        player.create(player.seat, None)
        renamed = ok(player.request("PATCH", "/v1/players/me", json={"name": another}))
        assert (player.games()[0]["seats"][0]["name"], renamed["name"]) == (writing, another)


def test_the_largest_numbers_that_are_taken_come_back_exactly(database):
    numbers = [10**39, -(10**38), 2**63, 2**53 + 1, 1.7976931348623157e308, 5e-324]
    with ServerThread(database) as server, Api(server.url) as api:
        game = api.start(metadata=numbers, seed=10**39, listed=True)
        server.restart()
        assert (
            game.look()["metadata"] == ok(api.get("/v1/games"))["games"][0]["metadata"] == numbers
        )
