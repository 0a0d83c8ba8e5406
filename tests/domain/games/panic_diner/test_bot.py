from random import Random

import pytest

from domain.games.panic_diner.actions import (
    Appoint,
    Drop,
    DropDirtyCard,
    Flip,
    Grab,
    PickDirtyCard,
    Point,
    Ready,
    TakeBack,
)
from domain.games.panic_diner.bot import choose
from domain.games.panic_diner.pieces import Cat, Plate
from domain.games.panic_diner.ruleset import PANIC_DINER
from domain.table.match import Match
from tests.domain.games.panic_diner.scenes import CHALLENGES, briefing, diner, house_pack

PIZZA, COLA = "red pizza", "blue cola"


def choice(game, seat=0, seed=0):
    return choose(game.view(seat), game.legal_actions(seat), Random(seed))


def play_alone(game, seat=0, moves=40):
    for seed in range(moves):
        if game.view().phase == "day" and (action := choice(game, seat, seed)):
            game.act(seat, action)


def pack_of_only(challenge):
    pack = house_pack()
    for part in ("events", "guests"):
        pack[part] = [{**card, "copies": 7} for card in pack[part] if card["id"] == challenge]
    return pack


@pytest.mark.parametrize(("number", "challenge"), list(enumerate(CHALLENGES)))
def test_bots_win_every_day_of_a_week_of_each_challenge(number, challenge):
    match = Match.start(PANIC_DINER, 2 + number % 4, content=pack_of_only(challenge), seed=number)
    assert match.play_out().awards == 7


def test_it_volunteers_for_an_open_role_and_then_gets_ready():
    game = briefing(PIZZA, COLA, today="bartender")
    assert choice(game, 1) == Appoint(1)
    game.act(1, Appoint(1))
    assert choice(game, 1) == Ready()


def test_it_respects_a_colleagues_appointment():
    assert choice(briefing(PIZZA, COLA, today="bartender", appointed=1)) == Ready()


def test_it_gives_the_role_to_a_seat_that_has_an_order_to_complete():
    assert choice(briefing(None, COLA, today="bartender")) == Appoint(1)


def test_it_searches_under_tokens_of_the_colour_that_it_needs():
    assert choice(diner(PIZZA, None, table=["blue tea", "red tea/pizza"])) == Flip("t1")


def test_it_drops_a_token_that_nobody_needs():
    game = diner(PIZZA, None, table=["blue tea"])
    game.act(0, Grab("t0"))
    assert choice(game) == Drop()


def test_it_washes_first_the_card_that_brings_back_what_it_needs():
    game = diner("red tea", None, dirty_cards=["blue", "red"], dirty=["blue", "red"])
    assert choice(game) == PickDirtyCard("w1")


def test_it_puts_down_a_dirty_card_that_cannot_be_finished_and_leaves_it():
    game = diner(None, None, dirty_cards=["red red"], dirty=["red"])
    game.wash(0, "w0")
    assert choice(game) == DropDirtyCard()
    game.act(0, DropDirtyCard())
    assert choice(game) is None


def test_it_turns_up_a_colleagues_dish_and_points_at_it_once():
    game = diner(None, COLA, table=["blue tea/cola"], today="tip_jar")
    game.peek("t0")
    for expected in (Flip("t0"), Point("t0")):
        assert choice(game) == expected
        game.act(0, expected)
    assert choice(game) is None


def test_it_sings_on_karaoke_night():
    game = diner(None, COLA, table=[COLA], today="karaoke_night")
    assert choice(game) == Point("t0", sung=True)


def test_it_gives_up_a_token_that_a_fuller_card_is_waiting_for():
    game = diner("blue cola, red tea, red pizza", COLA, table=[COLA])
    game.serve(0, "t0")
    assert choice(game) == TakeBack("t0")


def test_it_does_not_wait_for_ever_on_a_colleague_with_a_better_claim():
    game = diner(PIZZA, PIZZA, table=[PIZZA], stars=1)
    play_alone(game, seat=1)
    assert game.view().awards == (True,)


def test_it_does_not_wait_for_ever_on_a_token_in_a_colleagues_hand():
    game = diner(PIZZA, None, table=[PIZZA, "red tea/pizza"], stars=1)
    game.act(1, Grab("t0"))
    play_alone(game)
    assert game.view().awards == (True,)


def test_it_fills_an_ordinary_order_to_free_a_dish_that_the_guest_lacks():
    tea = Plate("tea", "drink", None)
    jammed = {"dirty_cards": ["red blue"], "dirty": ["blue"], "guest_plates": (tea,)}
    game = diner(PIZZA, None, table=[PIZZA], today="batman", **jammed)
    play_alone(game)
    assert game.view().awards == (True,)


def test_an_order_that_waits_for_a_stuck_token_gives_way_to_one_that_can_free_it():
    jammed = {"dirty_cards": ["red blue"], "dirty": ["blue"]}
    game = diner(
        "red pizza, blue tea", "red pizza, green cola", table=[PIZZA, "green cola"], **jammed
    )
    game.serve(0, "t0")
    assert choice(game) == TakeBack("t0")


def test_it_looks_for_another_token_while_the_cat_lies_on_its_dish():
    cat = Cat(("t0", "t1"), moves_at_ms=15_000)
    game = diner(PIZZA, None, table=[PIZZA, "red tea", "red tea"], today="sleeping_cat", cat=cat)
    assert choice(game) == Flip("t2")
