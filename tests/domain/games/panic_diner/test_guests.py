from itertools import cycle

import pytest

from domain.games.panic_diner.actions import CompleteOrder, Grab, PlaceForGuest, TakeBack
from domain.games.panic_diner.events import DayEnded
from domain.games.panic_diner.pieces import Washer
from tests.domain.games.panic_diner.scenes import diner

PIZZA, COLA = "red pizza", "blue cola"


@pytest.mark.parametrize(
    ("guest", "four", "two", "one"),
    [
        ("superman", "french_fries", "burger", "cola"),
        ("alien", "sushi", "orange_juice", "strawberry_pie"),
        ("ninja_turtle", "pizza", "donuts", "coffee"),
        ("batman", "coffee", "tea", "chocolate_fondant"),
        ("human_torch", "water", "cocktail", "ice_cream"),
    ],
)
def test_any_seats_win_the_day_by_serving_the_guest_on_any_colours(guest, four, two, one):
    order = zip(cycle(["red", "green", "blue"]), [one, two, two, four, four, four, four])
    game = diner(PIZZA, COLA, table=[f"{colour} {dish}" for colour, dish in order], today=guest)
    for number in range(6):
        game.serve_guest(number % 2, f"t{number}")
    assert game.view().phase == "day"
    game.serve_guest(0, "t6")
    assert DayEnded(day=1, ending="guest_served", won=True, stars_left=3) in game.events
    assert (len(game.table), game.view().washer) == (7, Washer())


def test_a_guest_takes_no_more_than_they_ordered():
    game = diner(PIZZA, COLA, table=[COLA, COLA], today="superman")
    assert game.refusal(0, PlaceForGuest()) == "hand_empty"
    game.serve_guest(0, "t0")
    game.act(0, Grab("t1"))
    assert game.refusal(0, PlaceForGuest()) == "no_matching_plate"


def test_any_seat_may_take_a_token_back_from_the_guest():
    game = diner(PIZZA, COLA, table=[COLA], today="superman")
    game.serve_guest(0, "t0")
    game.act(1, TakeBack("t0"))
    assert game.table == {"t0"}
    assert not any(plate.token for plate in game.view().guest_plates)


def test_on_a_guest_day_an_ordinary_order_earns_no_star_but_brings_a_card_to_wash():
    game = diner(PIZZA, COLA, full=[0], stack=[COLA], today="batman", stars=1)
    game.act(0, CompleteOrder())
    view = game.view()
    assert (view.phase, view.stars_left, game.waiter(0).stars) == ("day", 1, 0)
    assert ([card.id for card in view.washer.cards], game.waiter(0).card.id) == (["v0"], "s0")


def test_a_guest_left_waiting_loses_the_day_and_their_tokens_return_to_the_table():
    game = diner(PIZZA, COLA, table=[COLA], today="superman")
    game.serve_guest(0, "t0")
    game.run_out_the_day()
    assert (game.view().awards, game.table, game.view().guest_plates) == ((False,), {"t0"}, ())
