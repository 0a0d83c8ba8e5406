import pytest

from domain.errors import Invalid
from domain.table import limits
from domain.table.actions import Resign
from domain.table.game import Occupant
from tests.domain.table.driver import GameDriver, diner, kinds, refusal, souvlaki


def test_a_lobby_is_version_one_and_shows_no_position():
    lobby = GameDriver("souvlaki-wars").look(0)
    assert (lobby.status, lobby.version, lobby.view) == ("lobby", 1, None)
    assert (lobby.seats, lobby.waiting_for, lobby.legal_actions) == ([], (), [])


def test_bots_take_the_last_seats():
    table = GameDriver("souvlaki-wars", 3, bots=("random", "standard"))
    assert [(each.seat, each.bot) for each in table.look().seats] == [
        (1, "random"),
        (2, "standard"),
    ]


def test_there_cannot_be_more_bots_than_seats():
    with pytest.raises(Invalid, match="bots"):
        GameDriver("souvlaki-wars", 2, bots=("random",) * 3)


def test_a_newcomer_gets_the_lowest_free_seat_or_the_one_asked_for():
    table = GameDriver("souvlaki-wars", 4)
    assert [table.join(seat).seat for seat in (1, None, None)] == [1, 0, 2]


def test_a_seat_must_exist_and_be_free():
    table = GameDriver("souvlaki-wars", 3)
    table.join(0)
    assert refusal(table.join, 0) == "seat_taken"
    with pytest.raises(Invalid, match="0 to 2"):
        table.join(3)


def test_play_starts_in_the_step_that_fills_the_last_seat():
    table = GameDriver("souvlaki-wars")
    assert kinds(table.join()) == ["SeatTaken"]
    assert kinds(table.join())[:2] == ["SeatTaken", "GameStarted"]
    assert (table.game.status, table.game.version) == ("playing", 3)
    assert refusal(table.join) == "game_full"


def test_a_table_of_bots_starts_in_its_first_step():
    game = GameDriver("souvlaki-wars", bots=("random", "random")).game
    assert (game.status, game.version) == ("playing", 1)


def test_game_time_starts_with_play_however_long_the_lobby_stood():
    table = GameDriver("panic-diner")
    table.advance(60_000)
    table.fill().advance(250)
    assert table.look().clock.now_ms == 250


def test_leaving_the_lobby_frees_the_seat():
    table = GameDriver("souvlaki-wars", 3)
    table.join(), table.join(), table.leave(0)
    assert refusal(table.leave, 0) == "seat_empty"
    assert table.join().seat == 0


def test_a_seat_of_a_competitive_game_in_play_cannot_change_hands():
    table = souvlaki()
    assert refusal(table.leave, 0) == "not_cooperative"
    assert refusal(table.hand_to_person, 0) == "not_cooperative"


def test_a_cooperative_seat_goes_to_a_bot_and_back_to_a_person():
    table = diner()
    table.leave(1)
    assert table.game.bot_in(1) == "standard"
    table.hand_to_person(1, "Ada")
    assert table.game.seats[1] == Occupant(1, "Ada", None)


def test_a_resigned_cooperative_seat_can_be_given_to_a_person_again():
    table = diner()
    table.act(1, Resign())
    table.hand_to_person(1)
    assert table.move(1).seat == 1


def test_seats_change_hands_only_so_often(monkeypatch):
    monkeypatch.setattr(limits, "MAX_RESEATINGS", 1)
    table = diner()
    table.leave(0)
    assert refusal(table.hand_to_person, 0) == "reseating_limit"


@pytest.mark.parametrize("started", [False, True])
def test_an_aborted_game_has_no_winner_and_takes_nothing_more(started):
    table = diner() if started else GameDriver("panic-diner")
    table.abort()
    result = table.look().result
    assert (result.reason, result.winners, result.scores) == ("aborted", (), (0, 0))
    assert {refusal(table.join), refusal(table.leave, 0), refusal(table.abort)} == {"game_over"}
