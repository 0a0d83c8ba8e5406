import pytest

from domain.games.souvlaki_wars.actions import Pass
from domain.games.souvlaki_wars.options import Options
from tests.domain.games.souvlaki_wars.scenes import seat, table


def after_the_round(*seats, **position):
    game = table("service", *seats, turns=(0,), **position)
    game.play(Pass())
    return game.result


def test_twenty_five_of_each_wins_even_against_a_higher_sum():
    result = after_the_round(seat(money=25, reputation=25), seat(money=90, reputation=24))
    assert (result.reason, result.winners, result.scores) == ("target_reached", (0,), (50, 114))


@pytest.mark.parametrize(("money", "reputation"), [(24, 40), (40, 24)])
def test_one_target_is_not_enough(money, reputation):
    assert after_the_round(seat(money=money, reputation=reputation)) is None


def test_the_target_counts_only_at_the_end_of_the_round():
    game = table("service", seat(money=25, reputation=25))
    game.play(Pass())
    assert game.result is None
    game.play(Pass())
    assert game.result.winners == (0,)


def test_each_loan_takes_eleven_from_the_money_that_counts():
    assert after_the_round(seat(money=35, reputation=25, loans=1)) is None
    assert after_the_round(seat(money=36, reputation=25, loans=1)).scores[0] == 50


def test_among_seats_on_target_the_highest_net_sum_wins():
    result = after_the_round(seat(money=36, reputation=25, loans=1), seat(money=25, reputation=26))
    assert result.winners == (1,)


def test_equal_sums_share_the_win():
    result = after_the_round(seat(money=30, reputation=25), seat(money=25, reputation=30))
    assert result.winners == (0, 1)


def test_at_the_round_limit_the_highest_sum_wins():
    result = after_the_round(seat(money=3), seat(money=4), options=Options(max_rounds=2))
    assert (result.reason, result.winners) == ("round_limit", (1,))


def test_the_target_outranks_the_round_limit():
    result = after_the_round(seat(money=25, reputation=25), options=Options(max_rounds=2))
    assert result.reason == "target_reached"


def test_a_resigned_seat_neither_ends_the_game_nor_wins_it():
    seats = seat(money=30, reputation=30), seat(money=11), seat()
    assert after_the_round(*seats, resigned=[0]) is None
    assert after_the_round(*seats, resigned=[0], options=Options(max_rounds=2)).winners == (1,)
