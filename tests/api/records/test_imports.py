import json
from concurrent.futures import ThreadPoolExecutor
from uuid import uuid4

import pytest

from api.routes import records as routes
from db import imports
from db.errors import Unavailable
from domain.registry import RULESETS
from domain.table import commands, lobby
from domain.table.actions import Say
from domain.table.game import blank
from domain.table.limits import MAX_BODY_BYTES, MAX_SAYINGS_A_SEAT
from domain.table.settings import Settings
from domain.table.terms import resolve_terms
from tests.support.api import Api, Caller, ok, refused, with_key
from tests.support.length import length
from tests.support.records import bots_play, export_of, short_export
from tests.support.server import ServerThread

SOUVLAKI = RULESETS["souvlaki-wars"]


@pytest.fixture(scope="module")
def long_export():
    """Longer than one piece of a copy, and than one page of the log."""
    return export_of(bots_play(SOUVLAKI, bot="random", moves=300))


def send(api, record, key=None):
    return api.post("/v1/imports", content=record, headers=with_key(key))


def test_an_imported_game_streams_to_its_end_and_takes_no_seat_or_token(api, long_export):
    game = Caller(api, ok(send(api, long_export), 201)["id"])
    with game.stream(after=0) as frames:
        assert [frame.id for frame in frames] == [*map(str, range(1, 303)), "end"]
    assert game.get("/export").content == long_export
    assert refused(game.post("/seats", {"invite_code": ""})) == (403, "forbidden")
    assert refused(Caller(api, game.id, "any").post("/rematch")) == (401, "invalid_token")


def test_a_bad_step_is_refused_by_name_and_leaves_the_key_unused(api):
    record, key = json.loads(short_export(SOUVLAKI)), str(uuid4())
    del record["steps"][6]
    answer = send(api, json.dumps(record), key)
    assert refused(answer) == (422, "invalid_request")
    assert answer.json()["detail"].startswith("steps[6]: step 7: its version is 8")
    ok(send(api, short_export(SOUVLAKI), key), 201)


def test_an_export_from_a_newer_release_is_an_unsupported_version(api):
    newer = {"changes": "all new", "format": 2}
    assert refused(send(api, json.dumps(newer))) == (422, "unsupported_version")


def test_a_key_imports_one_body_once(api):
    key = str(uuid4())
    first, again = (send(api, short_export(SOUVLAKI), key) for _ in range(2))
    assert ok(again, 201)["id"] == ok(first, 201)["id"]
    assert again.json()["game"]["result"] == first.json()["game"]["result"]
    assert again.headers["idempotent-replayed"] == "true"
    other = short_export(RULESETS["panic-diner"])
    assert refused(send(api, other, key)) == (422, "idempotency_key_reused")


def test_repeats_at_once_through_two_servers_make_one_game(server, api, long_export):
    key = str(uuid4())
    with (
        ServerThread(server.database) as other,
        Api(other.url) as far,
        ThreadPoolExecutor(4) as pool,
    ):
        answers = list(pool.map(lambda way: send(way, long_export, key), [api, far] * 2))
    [game_id] = {ok(answer, 201)["id"] for answer in answers}
    assert sum("idempotent-replayed" in answer.headers for answer in answers) == 3
    assert Caller(api, game_id).get("/export").content == long_export


def test_an_import_that_fails_half_way_is_unseen_until_its_retry_completes_it(
    api, long_export, monkeypatch
):
    key, copy, copied = str(uuid4()), imports.copy_steps, []

    def copy_one_piece(rows, connection):
        if copied:
            raise Unavailable("the disk is full")
        copied.append(rows[0].game_id)
        copy(rows, connection)

    with monkeypatch.context() as patch:
        patch.setattr(imports, "copy_steps", copy_one_piece)
        assert refused(send(api, long_export, key)) == (503, "unavailable")
    game = Caller(api, copied[0])
    assert refused(game.get()) == (404, "not_found")
    assert refused(send(api, short_export(SOUVLAKI), key)) == (422, "idempotency_key_reused")
    assert ok(send(api, long_export, key), 201)["id"] == game.id
    assert game.get("/export").content == long_export


@pytest.mark.parametrize("declared", [True, False], ids=["with its length", "in chunks"])
def test_an_import_over_the_limit_is_too_large(api, monkeypatch, declared):
    monkeypatch.setattr(routes, "MAX_EXPORT_BYTES", 2 * MAX_BODY_BYTES)
    body = b" " * (2 * MAX_BODY_BYTES + 1)
    assert refused(send(api, body if declared else iter([body]))) == (413, "too_large")


def test_imports_and_forks_need_the_api_key_and_count_as_new_games(database):
    record = short_export(SOUVLAKI)
    with ServerThread(database, api_key="sesame", rate_limit=2) as server, Api(server.url) as api:
        assert refused(send(api, record)) == (401, "token_required")
        keyed = {"X-API-Key": "sesame"}
        game = Caller(api, ok(api.post("/v1/imports", content=record, headers=keyed), 201)["id"])
        assert refused(game.post("/forks", {"version": 5})) == (401, "token_required")
        api.headers.update(keyed)
        ok(game.post("/forks", {"version": 5}), 201)
        assert refused(game.post("/forks", {"version": 5})) == (429, "rate_limited")
        assert refused(send(api, record)) == (429, "rate_limited")


@pytest.mark.long
def test_a_game_that_every_seat_flooded_with_chat_still_imports(api):
    ruleset = RULESETS["panic-diner"]
    terms = resolve_terms(ruleset, ruleset.max_players)
    settings = Settings(ruleset=ruleset.id, players=terms.players, options=terms.options, seed=1)
    changes = [lobby.create(blank(ruleset, settings, terms.content), ["random"] * terms.players, 0)]
    for seat in [*range(terms.players)] * length(40, MAX_SAYINGS_A_SEAT):
        changes.append(commands.act(changes[-1].game, seat, Say("\x01" * 500), 0))
    record = export_of([*changes, lobby.abort(changes[-1].game, 0)])
    assert len(record) > MAX_BODY_BYTES
    assert Caller(api, ok(send(api, record), 201)["id"]).get("/export").content == record
