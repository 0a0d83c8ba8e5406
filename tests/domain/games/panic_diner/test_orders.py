import pytest

from domain.games.panic_diner.actions import (
    CompleteOrder,
    Drop,
    Flip,
    Grab,
    Place,
    PlaceForGuest,
    Point,
    TakeBack,
)
from domain.games.panic_diner.events import TokenFlipped, TokenPointedAt
from tests.domain.games.panic_diner.scenes import diner

PIZZA, COLA = "red pizza", "blue cola"


def test_flipping_shows_the_other_dish_on_the_same_colour():
    game = diner(PIZZA, COLA, table=["red pizza/tea"])
    assert game.act(0, Flip("t0")) == [TokenFlipped(0, "t0", "tea", "red", underside="pizza")]


def test_an_underside_stays_in_the_view_once_it_has_been_seen():
    game = diner(PIZZA, COLA, table=["red pizza/tea"])
    assert game.view(1).table[0].underside is None
    game.peek("t0")
    (token,) = game.view(1).table
    assert (token.dish, token.underside) == ("pizza", "tea")


def test_of_five_seats_that_reach_for_one_token_the_first_gets_it():
    game = diner(*[PIZZA] * 5, table=[PIZZA])
    game.act(3, Grab("t0"))
    assert game.waiter(3).holding.id == "t0"
    assert [game.refusal(seat, Grab("t0")) for seat in (0, 1, 2, 4)] == ["token_taken"] * 4


@pytest.mark.parametrize("action", [Flip, Point, Grab])
def test_only_a_token_on_the_table_can_be_flipped_pointed_at_or_grabbed(action):
    game = diner(PIZZA, COLA, full=[0], dirty=["red"])
    assert game.refusal(0, action("f0-0")) == "token_taken"
    assert game.refusal(0, action("d0")) == "token_taken"
    assert game.refusal(0, action("t99")) == "no_such_token"


def test_a_waiter_holds_one_token_at_a_time_but_can_still_flip():
    game = diner(PIZZA, COLA, table=[PIZZA, COLA])
    game.act(0, Grab("t0"))
    assert game.refusal(0, Grab("t1")) == "hand_full"
    assert game.refusal(0, Flip("t1")) is None


def test_a_dropped_token_returns_to_its_spot():
    game = diner(PIZZA, COLA, table=[PIZZA, COLA])
    before = game.view()
    game.act(0, Grab("t0"))
    game.act(0, Drop())
    assert game.view() == before


@pytest.mark.parametrize("action", [Drop(), Place(0)])
def test_an_empty_hand_has_nothing_to_put_down(action):
    assert diner(PIZZA, COLA).refusal(0, action) == "hand_empty"


@pytest.mark.parametrize(
    ("token", "refusal"),
    [
        ("red pizza", None),
        ("blue pizza", "no_matching_plate"),
        ("red tea/pizza", "no_matching_plate"),
    ],
)
def test_a_visitors_plate_needs_its_dish_face_up_and_its_colour(token, refusal):
    game = diner(PIZZA, COLA, table=[token])
    game.act(0, Grab("t0"))
    assert game.refusal(0, Place(0)) == refusal


def test_a_plate_takes_one_token():
    game = diner(PIZZA, COLA, table=[PIZZA], full=[0])
    game.act(0, Grab("t0"))
    assert game.refusal(0, Place(0)) == "no_matching_plate"


def test_a_waiter_serves_only_their_own_card():
    game = diner(PIZZA, COLA, None, table=[COLA])
    game.act(0, Grab("t0"))
    assert game.refusal(0, Place(1)) == "not_your_card"
    assert game.refusal(0, Place(2)) == "no_card"
    assert game.refusal(0, Place(3)) == "no_such_seat"
    assert game.refusal(0, PlaceForGuest()) == "not_today"


def test_a_token_is_taken_back_only_from_ones_own_card():
    game = diner(PIZZA, COLA, full=[0])
    assert game.refusal(1, TakeBack("f0-0")) == "not_on_your_card"
    game.act(0, TakeBack("f0-0"))
    assert (game.table, game.on_card(0)) == ({"f0-0"}, [])


def test_an_order_is_completed_only_when_every_plate_is_filled():
    game = diner("red pizza, blue cola", COLA, table=[PIZZA, COLA])
    game.serve(0, "t1")
    assert game.refusal(0, CompleteOrder()) == "order_not_full"
    game.serve(0, "t0")
    assert game.refusal(0, CompleteOrder()) is None


def test_completing_an_order_takes_a_star_dirties_the_dishes_and_brings_a_new_visitor():
    game = diner("red pizza, blue cola", COLA, full=[0], stack=[COLA])
    game.act(0, CompleteOrder())
    view = game.view()
    assert (view.stars_left, game.waiter(0).stars) == (2, 1)
    assert [(card.id, card.plates) for card in view.washer.cards] == [("v0", ("red", "blue"))]
    assert [token.id for token in view.washer.tokens] == ["f0-0", "f0-1"]
    assert (game.waiter(0).card.id, view.stack_size) == ("s0", 0)


def test_a_seat_that_finds_the_stack_empty_waits_for_tomorrows_card():
    game = diner(PIZZA, COLA, full=[0])
    game.act(0, CompleteOrder())
    game.wash(0, "v0", "f0-0")
    assert game.refusal(0, CompleteOrder()) == "no_card"
    game.run_out_the_day()
    game.start_day()
    assert game.waiter(0).card.id == "v0"


def test_pointing_shows_colleagues_a_dish_until_it_is_taken():
    game = diner(PIZZA, COLA, table=[COLA], today="tip_jar")
    assert game.act(0, Point("t0")) == [TokenPointedAt(0, "t0", "cola", "blue", sung=False)]
    assert game.view(1).players[0].pointing_at == "t0"
    game.act(1, Grab("t0"))
    assert game.waiter(0).pointing_at is None
