from random import Random

from tests.support.api import Caller, refused
from tests.support.play import say, timeless
from tests.support.sql import sql


def test_a_wrong_token_is_never_a_silent_spectator(api):
    game, other = api.start(), api.start()
    for token in ("nonsense", other.seats[0].token, other.host.token, game.invite_code):
        for path in ("", "/steps", "/stream", "/content"):
            assert refused(Caller(api, game.id, token).get(path)) == (401, "invalid_token")
    assert refused(game.get(watch_token="")) == (401, "invalid_token")


def test_only_the_bearer_scheme_carries_a_token(api):
    game = api.start()
    token = game.seats[1].token
    assert game.request("GET", headers={"Authorization": f"bearer {token}"}).json()["you"] == 1
    response = game.request("GET", headers={"Authorization": f"Basic {token}"})
    assert response.json()["you"] is None
    response = game.request("DELETE", headers={"Authorization": f"Basic {token}"})
    assert refused(response) == (401, "token_required")
    assert response.headers["www-authenticate"] == "Bearer"


def test_the_host_sees_no_more_than_a_spectator(api):
    game = api.start(seed=1)
    game.play(Random(1), moves=2)
    assert timeless(game.host.look()) == timeless(game.look())
    assert game.host.steps() == game.steps()
    assert (game.look()["view"]["hand"], game.look()["legal_actions"]) == (None, [])


def test_a_watch_token_reads_as_its_seat(api):
    game = api.start(seed=1)
    game.play(Random(1), moves=2)
    seat = game.seats[1]
    assert timeless(game.look(watch_token=seat.watch_token)) == timeless(seat.look())


def test_only_a_seat_s_own_token_acts(api):
    game = api.start()
    watch_token = game.seats[0].watch_token
    in_the_url = game.post(f"/actions?watch_token={watch_token}", {"action": say()})
    for response in (game.host.send(say()), Caller(api, game.id, watch_token).send(say())):
        assert refused(response) == refused(in_the_url) == (403, "forbidden")
    assert refused(game.send(say())) == (401, "token_required")


def test_a_token_that_can_act_is_not_taken_from_a_url(api):
    game = api.start()
    for token in (game.seats[0].token, game.host.token):
        assert refused(game.get(watch_token=token)) == (401, "invalid_token")


def test_no_token_code_or_key_is_stored(api, server):
    game, key = api.start(), "a-key-that-is-as-secret-as-a-token"
    seat = game.seats[0]
    seat.act(say(), key)
    stored = repr(
        sql(server.database, "SELECT * FROM games WHERE id = :id", id=game.id)
        + sql(server.database, "SELECT * FROM steps WHERE game_id = :id", id=game.id)
    )
    assert "hello" in stored
    secrets = (seat.token, seat.watch_token, game.host.token, game.invite_code, key)
    assert [secret for secret in secrets if secret in stored] == []
