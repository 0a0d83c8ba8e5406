"""A club for a release's fixtures: players, ratings, an invitation, a stand-in and erasures."""

from random import Random

from tests.support.api import Api, ok
from tests.support.players import OPERATOR, Player, seated

LEAGUE = "winter"


def found(api):
    """Fill every table that players use. Return what `read` needs, and the games left open."""
    mary, nikos, leaver = (Player.new(api, name) for name in ("Mary", "Νίκος", "Leaver"))
    with Api(str(api.base_url), headers=OPERATOR) as operator:
        rated = seated(operator, mary, nikos, rated=True, league=LEAGUE, clock={"bank_seconds": 60})
        rated.play(Random(3), 6)
        rated.seats[1].act("resign")
        erased = seated(operator, mary, leaver)
        erased.seats[1].act({"type": "say", "text": "Goodbye"})
        private = seated(operator, mary, nikos, spectators="none", seed=4)
    said = private.seats[0].act({"type": "say", "text": "Oops"})["version"]
    ok(private.seats[0].request("DELETE", f"/chat/{said}"), 204)
    away = 1 - private.seats[0].look()["waiting_for"][0]
    ok(private.seats[away].post(f"/seats/{away}/stand-in"))
    ok(leaver.request("DELETE", "/v1/players/me"), 204)
    invitation = mary.create(mary.seat, nikos.seat)
    return {
        "tokens": {player.id: player.token for player in (mary, nikos)},
        "erased_token": leaver.token,
        "invitation": invitation.id,
    }


def read(api, club):
    """All that each member can read about themselves."""
    answers = {}
    for player in (Player(api, *each) for each in club["tokens"].items()):
        league = {"ruleset": "souvlaki-wars", "league": LEAGUE}
        games = sorted(player.games(), key=lambda game: game["id"])
        answers[player.id] = {
            "standings": ok(player.request("GET", "/v1/standings", params=league)),
            "profile": ok(player.request("GET", "/v1/players/me")),
            "notifications": player.notifications(),
            "games": games,
            "steps": [player.at(game["id"]).steps() for game in games],
        }
    return answers
