from tests.support.api import Caller, ok, refused
from tests.support.play import READY, at_once, caught_up, kinds, move, say


def test_joining_gives_a_seat_its_tokens_and_its_snapshot(api):
    game = api.create(players=3)
    joined = ok(game.post("/seats", {"name": "Mary", "invite_code": game.invite_code}), 201)
    assert (joined["seat"], joined["game"]["you"], joined["game"]["version"]) == (0, 0, 2)
    assert joined["game"]["seats"] == [
        {
            "seat": 0,
            "name": "Mary",
            "bot": None,
            "resigned": False,
            "away": False,
            "forfeit": None,
            "player": None,
        }
    ]
    assert Caller(api, game.id, joined["token"]).look()["you"] == 0
    assert game.look(watch_token=joined["watch_token"])["you"] == 0


def test_a_seat_may_be_asked_for_by_number(api):
    game = api.create(players=3)
    ask = {"invite_code": game.invite_code, "seat": 2}
    assert game.join(seat=2).seat == 2
    assert refused(game.post("/seats", ask)) == (409, "seat_taken")
    assert refused(game.post("/seats", ask | {"seat": 3})) == (422, "invalid_request")


def test_joining_takes_this_game_s_invite_code(api):
    game, other = api.create(), api.create()
    for body in ({}, {"invite_code": other.invite_code}):
        assert refused(game.post("/seats", body)) == (403, "forbidden")


def test_an_open_game_and_the_host_need_no_code(api):
    assert ok(api.create(open=True).post("/seats"), 201)["seat"] == 0
    assert ok(api.create().host.post("/seats", {"name": "Host"}), 201)["token"]


def test_only_the_host_seats_a_bot_and_learns_nothing_by_it(api):
    game = api.create(open=True)
    assert refused(game.post("/seats", {"bot": "random"})) == (401, "token_required")
    assert refused(game.join().post("/seats", {"bot": "random"})) == (403, "forbidden")
    seated = ok(game.host.post("/seats", {"bot": "random"}), 201)
    assert (seated["seat"], seated["token"], seated["game"]["you"]) == (1, None, None)
    assert (seated["game"]["status"], seated["game"]["seats"][1]["bot"]) == ("playing", "random")


def test_parallel_joins_fill_each_seat_once(api):
    game = api.create(players=4, open=True)
    answers = at_once(lambda _: game.post("/seats"), range(10))
    joined = [answer.json() for answer in answers if answer.status_code == 201]
    assert sorted(each["seat"] for each in joined) == [0, 1, 2, 3]
    assert [refused(each) for each in answers if each.is_error] == [(409, "game_full")] * 6
    for each in joined:
        assert Caller(api, game.id, each["token"]).look()["you"] == each["seat"]
    assert kinds(*game.steps()).count("game_started") == 1


def test_a_seat_that_leaves_the_lobby_loses_its_tokens_and_its_streams(api):
    game = api.create(players=3)
    leaver = game.join()
    with game.stream(watch_token=leaver.watch_token) as frames:
        caught_up(frames)
        ok(leaver.request("DELETE", "/seats/0"), 204)
        assert [frame for frame in frames if frame.event != "ping"] == []
    assert game.join().seat == 0
    assert refused(leaver.get()) == (401, "invalid_token")
    assert refused(game.get(watch_token=leaver.watch_token)) == (401, "invalid_token")


def test_a_seat_is_freed_by_itself_or_by_the_host(api):
    game = api.create(players=3)
    game.join()
    assert refused(game.join().request("DELETE", "/seats/0")) == (403, "forbidden")
    assert refused(game.request("DELETE", "/seats/0")) == (401, "token_required")
    ok(game.host.request("DELETE", "/seats/0"), 204)
    assert refused(game.host.request("DELETE", "/seats/0")) == (409, "seat_empty")
    assert refused(game.host.request("DELETE", "/seats/3")) == (404, "not_found")
    assert [each["seat"] for each in game.look()["seats"]] == [1]


def test_the_host_of_a_competitive_game_can_neither_unseat_a_player_nor_see_their_hand(api):
    host = api.start().host
    assert refused(host.request("DELETE", "/seats/0")) == (409, "not_cooperative")
    assert refused(host.post("/seats/0/tokens")) == (409, "not_cooperative")


def test_new_tokens_for_a_lost_device_end_the_old_ones(api):
    game = api.start("panic-diner")
    lost = game.seats[0]
    assert refused(lost.post("/seats/0/tokens")) == (403, "forbidden")
    with lost.stream() as frames:
        caught_up(frames)
        reissued = ok(game.host.post("/seats/0/tokens"), 201)
        assert [frame for frame in frames if frame.event != "ping"] == []
    assert refused(lost.send(say())) == (401, "invalid_token")
    assert refused(game.get(watch_token=lost.watch_token)) == (401, "invalid_token")
    assert move(Caller(api, game.id, reissued["token"]))["game"]["you"] == 0


def test_a_cooperative_seat_moves_from_a_person_to_a_bot_and_back(api):
    game = api.start("panic-diner", seed=3, clock={"mode": "stepped"})
    ok(game.host.request("DELETE", "/seats/1"), 204)
    assert refused(game.seats[1].get()) == (401, "invalid_token")
    version = game.seats[0].act(READY)["version"]
    assert game.seats[0].look(after=version, until="turn")["view"]["phase"] == "day"

    reissued = ok(game.host.post("/seats/1/tokens", {"name": "Ada"}), 201)
    assert reissued["game"]["seats"][1].items() >= {"name": "Ada", "bot": None}.items()
    game.seats[0].act("wait")
    assert Caller(api, game.id, reissued["token"]).act("wait")["game"]["view"]["day"] == 2


def test_a_resigned_seat_cannot_undo_its_resignation_by_leaving(api):
    quitter = api.start("panic-diner").seats[0]
    quitter.act("resign")
    assert refused(quitter.request("DELETE", "/seats/0")) == (403, "forbidden")
    assert quitter.look()["seats"][0]["resigned"] is True
