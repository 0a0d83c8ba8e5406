import pytest

from domain.games.souvlaki_wars.actions import Advertise, BuySupplies, Discard, Pass, Serve
from tests.domain.games.souvlaki_wars.scenes import (
    customer_cards,
    event_card,
    food,
    foods,
    piles,
    seat,
    table,
)


def new_round(first, **position):
    """The last service of a round ends, and seat 0 leads the next."""
    game = table("service", first, seat(reputation=0), turns=(1,), **position)
    game.play(Pass())
    return game


def test_the_rulebooks_maintenance_example():
    decks = piles(food=foods(9), events=[event_card("rave_review")])
    game = new_round(seat(hand=foods(2), money=10, reputation=10), decks=decks)
    assert (game.state.round, game.state.phase) == (3, "maintenance")
    assert (game.me.money, game.me.food_count, game.me.event_count) == (8, 3, 1)
    game.play(BuySupplies())
    assert (game.me.money, game.me.food_count) == (6, 6)
    game.play(Advertise())
    assert (game.me.money, game.me.reputation) == (4, 12)


def test_upkeep_and_the_draws_wait_for_the_seats_own_turn():
    game = new_round(seat(), decks=piles(food=foods(9)))
    assert (game.rival.money, game.rival.food_count) == (10, 0)
    game.play(Pass())
    assert (game.rival.money, game.rival.food_count) == (8, 1)


@pytest.mark.parametrize("purchase", [BuySupplies(), Advertise()])
@pytest.mark.parametrize(("owner", "times"), [("joint", 1), ("family", 2)])
def test_each_purchase_is_made_once_a_round_or_twice_by_the_family(purchase, owner, times):
    game = table("maintenance", seat(owner=owner), seat(owner="chain"), decks=piles(food=foods(9)))
    game.play(*[purchase] * times)
    assert game.refusal(0, purchase) == "purchase_limit"
    assert len(game.legal_actions(0)) == 2


def test_purchases_are_counted_afresh_each_round():
    game = new_round(seat(supplies=1, adverts=1), decks=piles(food=foods(9)))
    assert game.legal_actions(0) == [BuySupplies(), Advertise(), Pass()]


def test_a_seat_that_cannot_pay_upkeep_borrows_ten_and_owes_eleven():
    game = new_round(seat(money=1))
    assert (game.me.money, game.me.loans, game.me.net_money) == (9, 1, -2)


def test_a_seat_that_can_just_pay_upkeep_borrows_nothing():
    game = new_round(seat(money=2))
    assert (game.me.money, game.me.loans) == (0, 0)


def test_loans_stack_and_are_taken_as_often_as_it_takes():
    game = new_round(seat(owner="posh", money=4, loans=1))
    assert (game.me.money, game.me.loans) == (9, 4)


def test_only_upkeep_brings_a_loan_and_a_seat_that_can_only_pass_is_still_asked():
    game = table("maintenance", seat(money=1), decks=piles(food=foods(9)))
    assert game.refusal(0, BuySupplies()) == game.refusal(0, Advertise()) == "not_enough_money"
    assert game.legal_actions(0) == [Pass()]


def test_turn_order_is_fixed_as_a_phase_begins():
    game = table(
        "maintenance",
        seat(reputation=10),
        seat(reputation=9),
        seat(reputation=9),
        decks=piles(customers=customer_cards(12)),
    )
    game.play(Pass(), Advertise(), Advertise())
    assert game.state.order == (0, 1, 2)
    game.play(Pass(), Pass())
    assert game.state.order == (1, 0, 2)


def test_a_seat_over_the_hand_limit_can_only_discard():
    game = table("maintenance", seat(hand=foods(6)), decks=piles(food=foods(9)))
    game.play(BuySupplies())
    hand = game.state.hands[0].food
    assert game.legal_actions(0) == [Discard(card.id) for card in hand]
    assert game.refusal(0, Pass()) == "must_discard"
    game.play(Discard(hand[0].id), Discard(hand[8].id))
    assert game.state.discards.food == (hand[0], hand[8])
    assert game.refusal(0, Discard(hand[1].id)) == "within_hand_limit"
    assert game.legal_actions(0) == [Advertise(), Pass()]


def test_event_cards_have_no_hand_limit():
    events = [event_card("rave_review") for _ in range(9)]
    game = new_round(seat(events=events[1:]), decks=piles(events=events[:1]))
    assert game.me.event_count == 9
    assert Pass() in game.legal_actions(0)


def test_a_draw_empties_the_deck_before_it_turns_to_the_discards():
    last = food()
    game = table("maintenance", decks=piles(food=[last]), discards=piles(food=foods(5)))
    game.play(BuySupplies())
    assert game.state.hands[0].food[0] == last
    assert (game.me.food_count, len(game.state.decks.food), game.state.discards.food) == (3, 3, ())


def test_a_deck_is_reshuffled_as_soon_as_its_last_card_is_drawn():
    deck = piles(food=foods(3))
    game = table("maintenance", decks=deck, discards=piles(food=foods(5)))
    game.play(BuySupplies())
    assert set(game.state.hands[0].food) == set(deck.food)
    assert (len(game.state.decks.food), game.state.discards.food) == (5, ())


def test_a_short_deck_gives_what_there_is():
    game = table("maintenance", decks=piles(food=foods(1)))
    game.play(BuySupplies())
    assert (game.me.money, game.me.food_count) == (8, 1)


def test_supplies_cannot_be_bought_when_deck_and_discards_are_empty():
    assert table("maintenance").refusal(0, BuySupplies()) == "no_food_left"


def test_an_action_of_another_phase_is_refused():
    assert table("maintenance").refusal(0, Serve()) == "wrong_phase"
