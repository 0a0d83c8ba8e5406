"""A name that shows nothing is no name. `tests/limits/test_any_script.py` has those that do."""

import pytest

from api.services.names import visible
from tests.support.api import ok, refused
from tests.support.players import Player


@pytest.mark.parametrize(
    "name", [" ", "\t\r\n", "\xa0\u3000", "\u200b\u200d\ufeff", "\u3164", "\u2800", "\ufe0f\u202e"]
)
def test_spaces_controls_and_fillers_do_not_show(name):
    assert visible(name) is None


@pytest.mark.parametrize("name", ["李", " . ", "\u200fم", "\u2801", "\u2764\ufe0f", "\U0001fae9"])
def test_one_character_of_any_script_does(name):
    assert visible(name) == name


def test_a_seat_gets_its_default_name_or_keeps_the_one_that_it_has(api):
    game, unnamed = api.create("panic-diner"), api.start("panic-diner")
    game.join(name=" ")
    game.join(name="Mary")
    ok(game.host.post("/seats/1/tokens", {"name": "\u200b"}), 201)
    names = [seat["name"] for seat in game.look()["seats"]]
    assert names == [unnamed.look()["seats"][0]["name"], "Mary"]


def test_a_player_has_no_default_name_so_must_give_one(api):
    assert refused(api.post("/v1/players", json={"name": " "})) == (422, "invalid_request")
    renamed = Player.new(api).request("PATCH", "/v1/players/me", json={"name": "\u3164"})
    assert refused(renamed) == (422, "invalid_request")
