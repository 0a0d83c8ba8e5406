from random import Random

import pytest

from domain.games.panic_diner.actions import (
    CompleteOrder,
    DropDirtyCard,
    Grab,
    PickDirtyCard,
    Scrub,
)
from domain.games.panic_diner.bot import choose
from domain.games.panic_diner.events import WasherEmptied
from domain.games.panic_diner.pieces import Washer
from domain.games.panic_diner.ruleset import PANIC_DINER
from domain.games.panic_diner.state import opening
from domain.table.terms import resolve_terms
from tests.domain.games.panic_diner.scenes import Diner, diner

PIZZA = "red pizza"


def test_filling_the_last_plate_returns_the_tokens_and_sets_the_card_aside():
    game = diner(PIZZA, PIZZA, dirty_cards=["red blue"], dirty=["blue", "red", "red"])
    game.wash(0, "w0", "d0")
    assert game.table == set()
    game.act(0, Scrub("d2"))
    assert game.table == {"d0", "d2"}
    assert (game.view().washed, game.waiter(0).washing) == (("w0",), None)


def test_a_dirty_token_needs_a_bare_plate_of_its_colour():
    game = diner(PIZZA, PIZZA, dirty_cards=["red blue"], dirty=["red", "red", "green"])
    game.wash(0, "w0", "d0")
    assert game.refusal(0, Scrub("d1")) == "wrong_colour"
    assert game.refusal(0, Scrub("d2")) == "wrong_colour"


def test_several_seats_wash_at_once_and_the_first_to_reach_a_piece_gets_it():
    game = diner(PIZZA, PIZZA, dirty_cards=["red red", "red"], dirty=["red"] * 3)
    game.wash(0, "w0", "d0")
    assert game.refusal(1, PickDirtyCard("w0")) == "card_taken"
    game.wash(1, "w1")
    assert game.refusal(1, Scrub("d0")) == "token_taken"
    game.act(1, Scrub("d1"))
    game.act(0, Scrub("d2"))
    assert game.view().washed == ("w0", "w1")


def test_a_token_stuck_for_want_of_a_colour_is_freed_by_another_order():
    game = diner(PIZZA, PIZZA, full=[0], dirty_cards=["red blue"], dirty=["blue"])
    assert not game.view().washer.has_washable_card()
    game.act(0, CompleteOrder())
    game.wash(1, "w0", "d0", "f0-0")
    assert game.table == {"d0", "f0-0"}


def test_a_seat_washes_one_card_at_a_time():
    game = diner(PIZZA, PIZZA, dirty_cards=["red", "red"], dirty=["red"])
    assert game.refusal(0, Scrub("d0")) == game.refusal(0, DropDirtyCard()) == "not_washing"
    game.wash(0, "w0")
    assert game.refusal(0, PickDirtyCard("w1")) == "already_washing"


def test_a_dropped_card_returns_to_the_washer_with_its_tokens():
    game = diner(PIZZA, PIZZA, dirty_cards=["red blue"], dirty=["red"])
    before = game.view()
    game.wash(0, "w0", "d0")
    game.act(0, DropDirtyCard())
    assert game.view() == before


def test_washing_needs_no_free_hand():
    game = diner(PIZZA, PIZZA, table=[PIZZA], dirty_cards=["red"], dirty=["red"])
    game.act(0, Grab("t0"))
    game.wash(0, "w0", "d0")
    assert (game.table, game.waiter(0).holding.id) == ({"d0"}, "t0")


@pytest.mark.parametrize(
    ("today", "appointed"),
    [("penguins", None), ("food_critic", None), ("bartender", 1), ("saint_patricks_day", 1)],
)
def test_washing_ignores_events(today, appointed):
    game = diner(
        PIZZA, PIZZA, today=today, appointed=appointed, dirty_cards=["green"], dirty=["green"]
    )
    game.wash(0, "w0", "d0")
    assert game.table == {"d0"}


def test_the_washer_carries_over_with_any_half_washed_card():
    game = diner(PIZZA, PIZZA, dirty_cards=["red blue"], dirty=["blue", "red"])
    game.wash(0, "w0", "d1")
    game.run_out_the_day()
    washer = game.view().washer
    assert [(card.id, card.scrubbed) for card in washer.cards] == [("w0", ())]
    assert ([token.id for token in washer.tokens], game.waiter(0).washing) == (["d0", "d1"], None)


@pytest.mark.parametrize("cards", [["red red", "green"], []], ids=["wrong colours", "no card"])
def test_overnight_everything_comes_clean_if_no_card_can_be_washed(cards):
    game = diner(PIZZA, PIZZA, dirty_cards=cards, dirty=["red", "blue"])
    game.run_out_the_day()
    assert (game.view().washer, game.table) == (Washer(), {"d0", "d1"})
    assert game.view().stack_size == len(cards)


def test_nothing_comes_clean_overnight_while_one_card_can_be_washed():
    game = diner(PIZZA, PIZZA, dirty_cards=["green", "red"], dirty=["red", "blue"])
    before = game.view().washer
    game.run_out_the_day()
    assert game.view().washer == before


def cramped_pack(rng, backs_match):
    """So few pieces that a few orders dirty them all."""
    colours = ["red", "blue", "green"]
    return {
        "dishes": [{"id": dish, "name": dish, "course": "food"} for dish in ("pie", "stew")],
        "tokens": [{"colour": each, "faces": ["pie", "stew"], "copies": 2} for each in colours],
        "visitors": [
            {
                "name": "Poet",
                "order": [{"dish": "pie", "colour": each} for each in rng.sample(colours, 2)],
                "back": [] if backs_match else rng.choices(colours, k=rng.randint(1, 2)),
            }
            for _ in range(6)
        ],
        "events": [{"id": "happy_hour", "copies": 3}, {"id": "sleeping_cat", "copies": 4}],
        "guests": [],
    }


def make_a_mess(game, rng):
    """Serving in earnest, mixed with random play. Any washing is by accident."""
    for _ in range(60):
        seat = rng.choice(game.waiting_for)
        legal = game.legal_actions(seat)
        earnest = choose(game.view(seat), legal, rng) if rng.random() < 0.6 else None
        if earnest is None or isinstance(earnest, PickDirtyCard | Scrub):
            game.act(seat, rng.choice(legal))
        else:
            game.act(seat, earnest)


def wash_what_can_be_washed(state):
    game = Diner(PANIC_DINER, state)
    game.start_day()
    for card in state.washer.cards:
        game.wash(0, card.id)
        while scrubs := [each for each in game.legal_actions(0) if isinstance(each, Scrub)]:
            game.act(0, scrubs[0])
        if game.waiter(0).washing:
            game.act(0, DropDirtyCard())
    return game.view()


@pytest.mark.parametrize("backs_match", [True, False], ids=["own backs", "other backs"])
@pytest.mark.parametrize("seed", range(12))
def test_no_play_leaves_a_later_day_stuck_in_the_washer(seed, backs_match):
    rng = Random(seed)
    terms = resolve_terms(PANIC_DINER, 2, {"level": 13}, cramped_pack(rng, backs_match))
    game = Diner(PANIC_DINER, opening.opening(terms), seed=seed)
    PANIC_DINER.setup(game)
    dirty_mornings = 0
    while game.result is None:
        morning = game.view()
        if morning.washer != Washer():
            dirty_mornings += 1
            washed = wash_what_can_be_washed(game.state)
            assert len(washed.table) > len(morning.table)
            assert washed.washer == Washer() or not backs_match
        game.start_day()
        make_a_mess(game, rng)
        game.run_out_the_day()
        assert list(PANIC_DINER.check(game.state, terms)) == []
    assert dirty_mornings or any(isinstance(event, WasherEmptied) for event in game.events)
