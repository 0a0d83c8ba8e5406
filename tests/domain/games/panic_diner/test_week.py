import pytest

from domain.errors import Invalid
from domain.games.panic_diner.actions import (
    Appoint,
    CompleteOrder,
    Flip,
    Grab,
    KnockHourglass,
    Ready,
)
from domain.games.panic_diner.events import DayEnded, HourglassKnocked
from domain.games.panic_diner.ruleset import PANIC_DINER
from domain.table.match import Match
from tests.domain.games.panic_diner.scenes import briefing, diner

PIZZA, COLA = "red pizza", "blue cola"


def test_the_week_opens_with_a_challenge_every_token_and_a_face_down_card_each():
    view = Match.start(PANIC_DINER, 3).view(0)
    assert (view.day, view.phase, view.awards, view.ends_at_ms) == (1, "briefing", (), None)
    assert view.challenge is not None
    assert (len(view.table), view.stack_size) == (48, 37)
    assert [(each.card, each.has_face_down_card) for each in view.players] == [(None, True)] * 3


@pytest.mark.parametrize(
    ("players", "level", "stars"), [(2, 0, 2), (4, 2, 6), (3, 3, 6), (5, 10, 15)]
)
def test_a_day_has_a_star_for_each_player_and_each_level(players, level, stars):
    assert Match.start(PANIC_DINER, players, {"level": level}).view(0).stars_left == stars


@pytest.mark.parametrize(("players", "level"), [(2, 14), (5, 11), (2, -1)])
def test_a_level_that_the_fifteen_stars_cannot_make_is_refused(players, level):
    with pytest.raises(Invalid) as caught:
        Match.start(PANIC_DINER, players, {"level": level})
    assert [problem.path for problem in caught.value.problems] == ["options.level"]


def test_the_day_starts_when_every_seat_is_ready():
    game = briefing(PIZZA, COLA, table=[PIZZA])
    game.advance(5_000)
    game.act(1, Ready())
    assert game.waiting_for == (0,)
    assert game.refusal(0, Flip("t0")) == "day_not_started"
    game.act(0, Ready())
    assert (game.view().phase, game.view().ends_at_ms, game.waiting_for) == ("day", 95_000, (0, 1))
    assert game.refusal(0, Ready()) == "day_under_way"


def test_the_last_ready_is_refused_until_the_role_is_filled():
    game = briefing(PIZZA, COLA, today="bartender")
    game.act(0, Ready())
    assert game.refusal(1, Ready()) == "role_not_appointed"
    assert game.legal_actions(1) == [Appoint(0), Appoint(1)]
    game.act(1, Appoint(0))
    assert game.refusal(1, Ready()) is None


def test_the_last_appointment_stands_for_one_day():
    game = briefing(PIZZA, COLA, today="head_chef")
    assert game.refusal(0, Appoint(2)) == "no_such_seat"
    game.act(0, Appoint(0))
    game.act(1, Appoint(1))
    game.start_day()
    assert game.view().appointed == 1
    game.run_out_the_day()
    assert game.view().appointed is None
    assert game.refusal(0, Appoint(0)) == "not_today"


def test_the_day_ends_on_the_ninetieth_second_exactly():
    game = diner(PIZZA, COLA)
    game.advance(89_999)
    assert game.view().phase == "day"
    game.advance(1)
    assert game.events[0] == DayEnded(day=1, ending="time_up", won=False, stars_left=3)
    assert (game.view().day, game.view().phase, game.view().awards) == (2, "briefing", (False,))


def test_taking_the_last_star_wins_the_day_at_once_and_returns_the_stars():
    game = diner(PIZZA, COLA, full=[0, 1], stars=2)
    game.act(0, CompleteOrder())
    game.act(1, CompleteOrder())
    view = game.view()
    assert (view.phase, view.awards, view.stars_left) == ("briefing", (True,), 2)
    assert [waiter.stars for waiter in view.players] == [0, 0]


def test_stars_are_a_team_total_which_one_seat_may_take_alone():
    game = diner(PIZZA, COLA, full=[0], stars=2, stack=[PIZZA], table=[PIZZA])
    game.act(0, CompleteOrder())
    game.serve(0, "t0")
    game.act(0, CompleteOrder())
    assert game.view().awards == (True,)


def test_a_knock_returns_one_of_that_seats_stars_if_it_has_any():
    game = diner(PIZZA, COLA, full=[0])
    game.act(0, CompleteOrder())
    assert game.act(1, KnockHourglass()) == [HourglassKnocked(1, star_returned=False)]
    assert game.view().stars_left == 2
    game.act(0, KnockHourglass())
    assert (game.view().stars_left, game.waiter(0).stars) == (3, 0)
    assert (game.view().ends_at_ms, game.view().spoiled) == (90_000, None)


def test_half_filled_orders_carry_over_and_held_tokens_go_to_the_table():
    game = diner("red pizza, blue cola", COLA, table=[PIZZA, COLA])
    game.serve(0, "t0")
    game.act(0, Grab("t1"))
    game.run_out_the_day()
    assert (game.on_card(0), game.table, game.waiter(0).holding) == (["t0"], {"t1"}, None)


@pytest.mark.parametrize("today", ["batman", "valentines_day", "world_cup_final"])
def test_a_card_that_is_full_when_the_day_ends_goes_to_the_washer_for_no_star(today):
    game = diner(PIZZA, COLA, full=[0, 1], stars=2, stack=[PIZZA, COLA], today=today)
    game.run_out_the_day()
    assert DayEnded(day=1, ending="time_up", won=False, stars_left=2) in game.events
    assert [card.id for card in game.view().washer.cards] == ["v0", "v1"]
    game.start_day()
    assert {game.refusal(seat, CompleteOrder()) for seat in (0, 1)} == {"order_not_full"}
    assert not any(each.orders_today or each.owes_shout for each in game.view().players)


def test_the_last_star_also_sends_a_colleagues_full_card_to_the_washer():
    game = diner(PIZZA, COLA, full=[0, 1], stars=1)
    game.act(0, CompleteOrder())
    assert (game.view().awards, len(game.view().washer.cards)) == ((True,), 2)


def test_tomorrows_visitor_stays_face_down_until_the_day_starts():
    game = diner(PIZZA, COLA, full=[0], stars=1, stack=[COLA])
    game.act(0, CompleteOrder())
    assert (game.waiter(0).card, game.waiter(0).has_face_down_card) == (None, True)
    game.start_day()
    assert (game.waiter(0).card.id, game.waiter(0).has_face_down_card) == ("s0", False)


@pytest.mark.parametrize(("stack", "morning_stack"), [(4, 5), (5, 5), (6, 6)])
def test_washed_cards_refill_a_stack_of_fewer_than_players_plus_stars(stack, morning_stack):
    game = diner(
        PIZZA, COLA, stars=3, stack=[PIZZA] * stack, dirty_cards=["red", "red"], dirty=["red"] * 2
    )
    game.wash(0, "w0", "d0")
    assert game.view().stack_size == stack
    game.run_out_the_day()
    assert game.view().stack_size == morning_stack
    assert [card.id for card in game.view().washer.cards] == ["w1"]


@pytest.mark.parametrize(
    ("awards", "rating"),
    list(enumerate(["closed"] * 4 + ["decent"] * 2 + ["excellent"] * 2)),
)
def test_the_week_is_rated_by_its_awards_and_won_with_four(awards, rating):
    earlier = tuple(day < awards for day in range(6))
    game = diner(PIZZA, COLA, full=[0], stars=1, day=7, awards=earlier)
    if awards == 7:
        game.act(0, CompleteOrder())
    game.run_out_the_day()
    result = game.result
    assert (result.reason, result.awards, result.rating) == ("week_over", awards, rating)
    assert result.winners == ((0, 1) if awards >= 4 else ())
    assert result.scores == (awards, awards)


def test_all_seven_days_are_played_even_when_the_week_is_lost():
    game = diner(PIZZA, COLA)
    for _ in range(6):
        game.run_out_the_day()
        assert game.result is None
        game.start_day()
    game.run_out_the_day()
    assert (game.view().phase, game.view().awards) == ("over", (False,) * 7)


def test_no_challenge_comes_twice_in_a_week():
    match = Match.start(PANIC_DINER, 2, seed=4)
    match.play_out()
    view = match.view(None)
    assert len({*view.past_challenges, view.challenge.id}) == 7
