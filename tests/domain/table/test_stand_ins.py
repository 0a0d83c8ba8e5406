from dataclasses import replace

import pytest
from msgspec import structs

from domain.games.kitchen_rush.actions import Invest, Ready, StockUp
from domain.games.kitchen_rush.ruleset import KITCHEN_RUSH
from domain.games.panic_diner.state import DAY_MS
from domain.table import absence, bots, limits, lobby
from domain.table.actions import Pause, Resign, Resume, Return, Say
from domain.table.events import GamePaused, StandInCalled
from domain.table.match import Match
from domain.values import Forfeit
from tests.domain.table.driver import WEEK_MS, GameDriver, diner, kinds, refusal, souvlaki


def test_another_seat_may_call_a_stand_in_once_the_game_has_waited_long_enough():
    table = souvlaki(stand_in_seconds=60)
    [slow] = table.waiting_for
    assert table.advance(59_999) == []
    assert refusal(table.stand_in, slow, by=1 - slow) == "too_soon"
    table.advance(1)
    assert refusal(table.stand_in, 1 - slow, by=slow) == "too_soon"
    assert table.stand_in(slow, by=1 - slow).events == (StandInCalled(slow, 1 - slow, False),)


def test_without_stand_in_seconds_only_the_seat_and_the_operator_may_call_one():
    table = souvlaki(3)
    [slow] = table.waiting_for
    table.advance(WEEK_MS)
    assert refusal(table.stand_in, slow, by=(slow + 1) % 3) == "too_soon"
    table.stand_in(0, by=0), table.stand_in(1)
    assert [each.away for each in table.look().seats] == [True, True, False]


def test_only_a_person_who_is_playing_an_unrated_game_gets_a_stand_in():
    assert refusal(GameDriver("souvlaki-wars").stand_in, 0) == "game_not_started"
    assert refusal(souvlaki(rated=True).stand_in, 0, by=0) == "rated_game"
    table = souvlaki(4, bots=("random",))
    table.stand_in(0), table.act(1, Resign())
    assert [refusal(table.stand_in, x) for x in (0, 1, 3)] == ["seat_away", "bot_seat", "bot_seat"]
    assert refusal(table.stand_in, 2, by=1) == "forbidden"
    table.abort()
    assert refusal(table.stand_in, 2) == "game_over"


def test_an_away_seat_may_chat_but_must_return_to_play_or_pause():
    table = diner()
    [move, *_] = table.legal_actions(0)
    assert refusal(table.act, 0, Return()) == "seat_not_away"
    table.stand_in(0)
    table.act(0, Say("back soon"))
    assert table.legal_actions(0) == []
    assert {refusal(table.act, 0, each) for each in (move, Pause(), Resume())} == {"seat_away"}
    table.act(0, Return()), table.act(0, move)


def test_an_away_seat_may_resign_and_is_then_no_longer_away():
    table = souvlaki()
    table.stand_in(0), table.act(0, Resign())
    assert table.game.result.forfeits == (Forfeit(0, "resigned"),)
    assert not table.game.is_away(0)


def test_a_running_day_stops_while_everybody_is_away():
    table = diner(3, bots=("standard",)).open_diner()
    table.stand_in(0)
    assert table.stand_in(1).events[-1] == GamePaused(None, "away")
    assert table.advance(WEEK_MS) == []
    assert kinds(table.act(1, Return())) == ["SeatReturned", "GameResumed"]
    assert table.deadline == table.at + DAY_MS


@pytest.mark.parametrize("go", [lambda table: table.leave(1), lambda table: table.act(1, Resign())])
def test_the_game_waits_when_the_last_person_present_goes_for_good(go):
    table = diner()
    table.stand_in(0), go(table)
    assert (table.game.status, table.advance(WEEK_MS)) == ("playing", [])
    table.hand_to_person(1)
    assert table.game.in_play
    assert table.game.forfeits == ()


def test_a_return_does_not_undo_a_seat_s_own_pause():
    table = diner()
    table.act(0, Pause()), table.stand_in(0), table.stand_in(1), table.act(0, Return())
    assert table.game.clock.paused


def test_a_stand_in_spends_nothing_where_the_same_bot_otherwise_would():
    spendthrift = replace(KITCHEN_RUSH, standard_bot=lambda view, legal, rng: legal[-1])
    match = Match.start(KITCHEN_RUSH, 2, {"mode": "star_kitchen"})
    while not isinstance(match.legal_actions(seat := match.waiting_for[0])[-1], Invest | StockUp):
        match.let_bot_move(seat)
    game = structs.replace(match.game, ruleset=spendthrift)
    assert bots.choose(game, seat, "standard", game.now) != Ready()
    game = absence.call_stand_in(game, seat, seat, game.at).game
    assert bots.choose(game, seat, "standard", game.now) == Ready()


def test_a_seat_that_has_used_up_its_returns_stays_away(monkeypatch):
    monkeypatch.setattr(limits, "MAX_RETURNS_A_SEAT", 1)
    table = souvlaki()
    table.stand_in(0), table.act(0, Return()), table.stand_in(0), table.stand_in(1)
    assert refusal(table.act, 0, Return()) == "return_limit"
    table.act(1, Return())


def test_a_rematch_keeps_an_away_person_s_seat_free_for_them():
    table = souvlaki()
    table.stand_in(0), table.abort()
    assert lobby.rematch(table.game, "seed", 1, table.at).game.seats[0] is None
