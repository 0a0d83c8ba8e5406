from random import Random
from uuid import uuid4

import pytest
from click.testing import CliRunner
from openskill.models import PlackettLuce

from shortorder.cli import main
from tests.support.api import Api, ok, refused
from tests.support.play import at_once
from tests.support.players import ADMIN_KEY, OPERATOR, seated
from tests.support.server import ServerThread
from tests.support.sql import sql

RATED = {"ruleset": "souvlaki-wars", "players": 2, "rated": True}


@pytest.fixture
def league():
    return f"Καλή όρεξη {uuid4()}"


def standings(client, league=None, **params):
    params |= {"ruleset": "souvlaki-wars"} | ({"league": league} if league else {})
    return client.request("GET", "/v1/standings", params=params)


def records(client, league):
    return [(x["name"], x["played"], x["won"]) for x in ok(standings(client, league))["standings"]]


def beat(operator, winner, loser, **fields):
    loser.at(seated(operator, winner, loser, rated=True, **fields)).act("resign")


def test_ratings_are_openskills_by_league_and_come_best_first(operator, ada, bea, league):
    model = PlackettLuce()
    teams = [[model.rating()], [model.rating()]]
    for _ in range(2):
        beat(operator, bea, ada, league=league)
        teams = model.rate(teams)
    beat(operator, ada, bea)
    first = ok(standings(ada, league, limit=1))
    second = ok(standings(ada, league, cursor=first["next_cursor"]))
    assert [(x["player"], x["rating"]) for x in first["standings"] + second["standings"]] == [
        (player.id, pytest.approx(rating.ordinal()))
        for player, [rating] in zip((bea, ada), teams, strict=True)
    ]
    assert second["next_cursor"] is None
    own = ok(ada.request("GET", "/v1/players/me"))["ratings"]
    assert [(x["league"], x["played"], x["won"]) for x in own] == [(None, 1, 1), (league, 2, 0)]


def test_a_forfeit_ranks_last(operator, ada, bea, cy, league):
    game = seated(operator, ada, bea, cy, rated=True, league=league, options={"max_rounds": 1})
    ok(game.post("/seats/0/forfeit"))
    del game.seats[0]
    game.play(Random(1))
    assert records(operator, league)[-1] == ("Ada", 1, 0)


def test_a_game_counts_even_if_its_record_is_deleted_at_once(operator, ada, bea, league):
    game = seated(operator, ada, bea, rated=True, league=league)
    bea.at(game).act("resign")
    ok(game.request("DELETE", "/record"), 204)
    assert records(operator, league) == [("Ada", 1, 1), ("Bea", 1, 0)]


def test_an_aborted_game_does_not_count_and_only_members_see_a_league(
    api, operator, ada, bea, cy, league
):
    game = seated(operator, ada, bea, rated=True, league=league)
    assert records(ada, league) == []
    assert refused(standings(api, league)) == (401, "token_required")
    assert refused(standings(cy, league)) == (403, "forbidden")
    assert refused(ada.at(game).post("/seats/0/stand-in")) == (409, "rated_game")
    ok(game.request("DELETE"), 204)
    assert records(operator, league) == []


def test_a_rated_game_must_be_fair(api, ada, bea):
    house = ok(api.get("/v1/rulesets/souvlaki-wars/content"))
    for fields, path in [
        ({"bots": ["random"]}, "bots"),
        ({"seed": 1}, "seed"),
        ({"content": house | {"big_orders": 0}}, "content"),
        ({"ruleset": "panic-diner"}, "rated"),
    ]:
        answer = ada.request("POST", "/v1/games", json=RATED | fields)
        assert (answer.status_code, answer.json()["errors"][0]["path"]) == (422, path)
    mine = ada.request("POST", "/v1/games", json=RATED | {"league": "mine"})
    assert refused(mine) == (403, "forbidden")

    game = ada.create(ada.seat, None, rated=True, open=True)
    for answer in (game.post("/seats"), game.host.post("/seats", {"bot": "random"})):
        assert refused(answer) == (409, "rated_game")
    ok(bea.at(game).post("/seats"), 201)
    mover = (ada, bea)[game.look()["waiting_for"][0]].at(game)
    mover.act(mover.look()["legal_actions"][0])
    for host in (ada.at(game), game.host):
        assert refused(host.request("DELETE")) == (409, "rated_game")


def test_two_servers_count_each_result_once_and_a_rebuild_agrees(
    server, operator, ada, bea, cy, league
):
    with (
        ServerThread(server.database, admin_key=ADMIN_KEY) as other,
        Api(other.url, headers=OPERATOR) as there,
    ):

        def play(number):
            client, players = (
                (operator, there)[number % 2],
                Random(number).sample([ada, bea, cy], 2),
            )
            beat(client, *players, league=league)
            ok(standings(client, league))

        at_once(play, range(12))
    before = ok(standings(operator, league))
    assert [sum(x[key] for x in before["standings"]) for key in ("played", "won")] == [24, 12]
    sql(server.database, "UPDATE ratings SET mu = 0, rating = 0, played = 99")
    result = CliRunner().invoke(main, ["rebuild-standings", "--database", server.database])
    assert result.output.startswith("Counted rated games: ")
    assert ok(standings(operator, league)) == before


def test_an_erased_player_leaves_the_standings_and_their_opponent_wins(operator, ada, bea, league):
    beat(operator, ada, bea, league=league)
    seated(operator, ada, bea, rated=True, league=league)
    assert len(records(operator, league)) == 2
    ok(ada.request("DELETE", "/v1/players/me"), 204)
    assert records(operator, league) == [("Bea", 2, 1)]
