import asyncio
from contextlib import aclosing, closing

import pytest

from shortorder import AsyncClient, Client, Refused, shapes
from tests.shortorder import proxy as faults
from tests.shortorder.games import any_action
from tests.support.server import ServerThread

ME = {"player": "me"}


def invite(host, guest, **fields):
    seats = [ME, {"player": guest["id"]}]
    return host.create("souvlaki-wars", 2, seats=seats, **fields)["id"]


def ids(page):
    return [game["id"] for game in page["games"]]


def test_a_player_plays_a_private_game_and_its_rematch_with_their_own_token(client, new_player):
    _, ada = new_player()
    fields = {"seats": [ME, {"bot": "random"}], "options": {"max_rounds": 1}, "spectators": "none"}
    game_id = ada.create("souvlaki-wars", 2, **fields)["id"]
    seat = ada.seat(game_id)
    assert seat.play(any_action) == ada.games(player="me")["games"][0]["result"]
    assert seat.rematch().snapshot()["you"] == 0
    assert seat.fork(2, seats=fields["seats"])["game"]["status"] == "playing"
    with pytest.raises(Refused, match="not_found"):
        client.game(game_id).snapshot()


def test_an_invitation_waits_until_it_is_accepted_or_declined(new_player, proxy):
    (_, ada), (guest, bob) = new_player(), new_player("Bob", via=proxy.url)
    first, second = invite(ada, guest), invite(ada, guest, spectators="none")
    assert set(ids(bob.games(player="me", waiting=True))) == {first, second}
    assert bob.join(first).snapshot()["status"] == "playing"
    proxy.faults["DELETE"].append(faults.lose_answer)
    bob.decline(second)
    assert ids(bob.games(player="me")) == [first]
    with pytest.raises(Refused, match="holds no seat"):
        bob.decline(first)


def test_leaving_and_erasing_succeed_when_their_answers_are_lost(new_player, operator, proxy):
    player, ada = new_player(via=proxy.url)
    seat = ada.join(operator.create("souvlaki-wars", 2, open=True)["id"])
    proxy.faults["DELETE"] += [faults.lose_answer, faults.forward] * 2
    seat.leave()
    ada.delete_player("me")
    with pytest.raises(Refused, match="not_found"):
        operator.player(player["id"])


def test_revoking_the_other_tokens_revokes_the_callers_too(new_player, url):
    _, ada = new_player()
    with Client(url, token=ada.add_token(revoke_others=True)) as again:
        assert again.player()["name"] == "Ada"
    with pytest.raises(Refused, match="invalid_token"):
        ada.player()


def test_the_operator_names_players_and_repeats_a_creation_by_its_key(operator):
    assert operator.create_player("Ada", id="ada+club@example")["id"] == "ada+club@example"
    fields = {"seats": [{"player": "ada+club@example"}, None], "chat": False, "rematch": False}
    key = "a key of the caller's own"
    game, again = (operator.create("souvlaki-wars", 2, **fields, idempotency_key=key) for _ in "ab")
    assert (again["id"], game["game"]["chat"], game["game"]["rematch"]) == (
        game["id"],
        False,
        False,
    )
    assert ids(operator.games(player="ada+club@example")) == [game["id"]]
    assert game["id"] in ids(operator.games(all=True))


def test_a_follower_gets_each_notification_once_through_a_restart(tmp_path):
    with ServerThread(f"sqlite:///{tmp_path}/games.db") as server, Client(server.url) as client:
        host, guest = client.create_player("Ada"), client.create_player("Bob")
        with (
            Client(server.url, token=host["token"]) as ada,
            Client(server.url, token=guest["token"]) as bob,
            closing(bob.follow_notifications()) as news,
        ):
            first = invite(ada, guest)
            assert next(news)["game_id"] == first
            server.restart()
            later = [invite(ada, guest) for _ in range(2)]
            assert [next(news)["game_id"] for _ in later] == later


def test_following_from_the_latest_misses_nothing_while_it_reconnects(new_player, proxy):
    (_, ada), (guest, _) = new_player(), new_player("Bob")
    invite(ada, guest)
    meanwhile = []

    def drop_and_invite(exchange):
        meanwhile.append(invite(ada, guest))
        faults.lose_request(exchange)

    def replay(exchange):
        """The proxy cannot stream, so this sends what the server has after that cursor."""
        path = exchange.path.replace("/stream", "")
        page = proxy.http.get(path, headers=dict(exchange.headers)).json()["notifications"]
        faults.send_notifications(page)(exchange)

    async def main():
        async with (
            AsyncClient(proxy.url, token=guest["token"]) as bob,
            aclosing(bob.follow_notifications(after="latest")) as news,
        ):
            return await anext(news)

    proxy.faults["GET"] += [faults.forward, drop_and_invite, replay]
    assert [asyncio.run(main())["game_id"]] == meanwhile


def test_the_shapes_of_players_name_the_fields_that_the_server_sends(new_player):
    (_, ada), (guest, bob) = new_player(), new_player("Bob")
    game = ada.game(invite(ada, guest)).snapshot()
    page = bob.notifications()
    for shape, value in [
        (shapes.CreatedPlayer, guest),
        (shapes.Player, bob.player()),
        (shapes.Reservation, game["reserved"][0]),
        (shapes.Notifications, page),
        (shapes.Notification, page["notifications"][0]),
    ]:
        assert shape.__required_keys__ == set(value), shape
