"""A ruleset's schemas, and the ETags of packs."""

import pytest
from jsonschema import Draft202012Validator
from jsonschema_rs import validator_for

from domain.registry import RULESETS
from tests.support.api import ok, refused

PACK = "/v1/rulesets/panic-diner/content"


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_rulesets_schemas_each_stand_alone_and_fit_its_games_and_no_others(api, ruleset):
    details = ok(api.get(f"/v1/rulesets/{ruleset}"))
    schemas = details.pop("schemas")
    assert details in ok(api.get("/v1/rulesets"))["rulesets"]
    assert {x["$schema"] for x in schemas.values()} == {Draft202012Validator.META_SCHEMA["$id"]}
    fits = {name: validator_for(schema).is_valid for name, schema in schemas.items()}

    for played in RULESETS:
        game = api.start(played, seed=1)
        seen = game.seats[game.look()["waiting_for"][0]].look()
        events = [x for step in ok(game.host.get("/steps"))["steps"] for x in step["events"]]
        assert fits["view"](seen["view"]) == (played == ruleset)
        assert fits["options"](seen["options"]) == (played == ruleset)
        assert all(map(fits["events"], events)) == (played == ruleset)
        assert played != ruleset or all(map(fits["actions"], seen["legal_actions"]))
    assert fits["actions"]({"type": "say", "text": "Hello"})
    assert not fits["actions"]({"type": "say"})


def test_an_unknown_ruleset_is_not_found(api):
    assert refused(api.get("/v1/rulesets/chess")) == (404, "not_found")


@pytest.mark.parametrize("path", [PACK, f"{PACK}/schema", "/v1/rulesets/panic-diner"])
def test_a_client_that_holds_a_copy_gets_304_whichever_encoding_it_came_in(api, path):
    packed, plain = api.get(path), api.get(path, headers={"Accept-Encoding": "identity"})
    etag = packed.headers["etag"]
    assert etag.startswith('W/"')
    assert plain.headers["etag"] == etag
    for held in (etag, etag.removeprefix("W/"), f'"another", {etag}', "*"):
        again = api.get(path, headers={"If-None-Match": held})
        assert (again.status_code, again.content) == (304, b"")
        assert "content-encoding" not in again.headers
        for name in ("etag", "cache-control", "vary"):
            assert again.headers[name] == packed.headers[name]
    assert packed.headers["cache-control"] == "no-cache"
    assert ok(api.get(path, headers={"If-None-Match": '"another"'})) == packed.json()


def test_a_games_pack_is_tagged_by_what_it_holds(api):
    house = api.get("/v1/rulesets/souvlaki-wars/content")
    held, pack = {"If-None-Match": house.headers["etag"]}, house.json()
    pack["customers"].reverse()
    assert api.get(f"/v1/games/{api.start().id}/content", headers=held).status_code == 304
    assert ok(api.get(f"/v1/games/{api.start(content=pack).id}/content", headers=held)) == pack


def test_a_private_games_pack_stays_out_of_shared_caches_and_its_tag_admits_nobody(api):
    game = api.start(spectators="none")
    answer = game.seats[0].get("/content")
    assert answer.headers["cache-control"] == "private, no-cache"
    held = {"If-None-Match": answer.headers["etag"]}
    assert game.seats[0].request("GET", "/content", headers=held).status_code == 304
    assert refused(api.get(f"/v1/games/{game.id}/content", headers=held)) == (404, "not_found")
