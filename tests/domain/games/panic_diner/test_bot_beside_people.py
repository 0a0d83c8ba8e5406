from random import Random

import pytest

from benchmarks.panic_diner_people import PEOPLE
from benchmarks.person import MixedGame
from domain.games.panic_diner.actions import (
    CompleteOrder,
    Compliment,
    Flip,
    Grab,
    PlaceForGuest,
    Point,
)
from domain.games.panic_diner.bot import choose
from domain.games.panic_diner.ruleset import PANIC_DINER
from tests.domain.games.panic_diner.scenes import diner

PIZZA, COLA = "red pizza", "blue cola"
SUPERMANS_ORDER = [*["red french_fries"] * 4, "red burger", "red burger", COLA]


def choice(game, seat=1, people=(0,)):
    return choose(game.view(seat), game.legal_actions(seat), Random(0), frozenset(people))


def let_bot_play(game):
    for _ in range(30):
        if game.view().phase == "day" and (action := choice(game)):
            game.act(1, action)


@pytest.mark.parametrize(
    ("people", "stars", "takes"),
    [((), 1, True), ((0,), 1, False), ((0,), 2, True), ((0, 2), 2, False), ((0, 2), 3, True)],
)
def test_it_leaves_a_star_for_each_person_who_has_none(people, stars, takes):
    game = diner(PIZZA, COLA, PIZZA, full=[1], stars=stars)
    assert (choice(game, people=people) == CompleteOrder()) is takes


def test_it_takes_the_last_star_once_the_person_has_one():
    game = diner(PIZZA, COLA, full=[0, 1], stars=2, stack=[PIZZA])
    game.act(0, CompleteOrder())
    assert choice(game) == CompleteOrder()


def test_it_keeps_no_star_for_a_person_without_a_visitor():
    assert choice(diner(None, COLA, full=[1], stars=1)) == CompleteOrder()


def test_it_leaves_a_star_for_a_bot_whose_role_would_withhold_the_persons():
    game = diner(PIZZA, COLA, COLA, full=[1, 2], stars=2, today="bartender", appointed=2)
    assert choice(game, seat=1) != CompleteOrder()
    assert choice(game, seat=2) == CompleteOrder()


def test_it_takes_a_last_star_that_its_role_withholds_from_everyone_else():
    game = diner(PIZZA, COLA, full=[1], stars=1, today="bartender", appointed=1)
    assert choice(game) == CompleteOrder()


def test_with_its_share_taken_it_finds_the_persons_dish_and_leaves_its_own_order():
    game = diner(PIZZA, COLA, table=[COLA, "red tea/pizza"], stars=1, today="tip_jar")
    for expected in (Flip("t1"), Point("t1")):
        assert choice(game) == expected
        game.act(1, expected)
    assert choice(game) is None


def test_it_lets_the_person_speak_first_for_a_lone_last_star():
    game = diner(PIZZA, COLA, COLA, full=[0, 1, 2], stars=1, today="valentines_day")
    assert choice(game) is None
    game.act(0, Compliment(1))
    assert choice(game) == Compliment(0)


def test_two_bots_do_not_pair_off_for_the_last_two_stars():
    game = diner(PIZZA, COLA, COLA, full=[1, 2], stars=2, today="valentines_day")
    assert choice(game) is None
    assert choice(game, people=()) == Compliment(2)


def test_it_leaves_the_person_a_share_of_the_guests_plates():
    game = diner(None, None, table=SUPERMANS_ORDER, today="superman")
    let_bot_play(game)
    assert (len(game.table), game.waiter(1).served_to_guest) == (3, 4)
    assert game.waiter(1).pointing_at in game.table


def test_it_finishes_the_guests_order_once_the_person_has_served_a_share():
    game = diner(None, None, table=SUPERMANS_ORDER, today="superman")
    for token in ("t0", "t1", "t2"):
        game.act(0, Grab(token))
        game.act(0, PlaceForGuest())
    let_bot_play(game)
    assert game.view().awards == (True,)


@pytest.mark.parametrize(
    ("person", "winners"), [("Never touches a token", ()), ("Acts every 3 s", (0, 1))]
)
def test_under_the_real_clock_the_week_depends_on_the_person(person, winners):
    assert MixedGame(PANIC_DINER, [PEOPLE[person]]).play_out().game.result.winners == winners
