import pytest

from domain.games.souvlaki_wars.actions import Pass, PickCustomer
from domain.games.souvlaki_wars.pieces.line import arriving
from tests.domain.games.souvlaki_wars.scenes import (
    big_card,
    customer,
    customer_card,
    customer_cards,
    ids,
    piles,
    seat,
    table,
)


def draft(*seats, deck):
    game = table("maintenance", *seats, turns=(0,), decks=piles(customers=deck))
    game.play(Pass())
    return game


def pick_all(game):
    picks = []
    while game.state.phase == "customers":
        picks.append((game.waiting_for[0], game.state.offer[0].id))
        game.play(PickCustomer(game.state.offer[0].id))
    return picks


def picking_big_order(deck, discards=(), turns=(0, 1)):
    big = arriving(big_card())
    game = table(
        "customers",
        turns=turns,
        offer=(big, customer()),
        decks=piles(customers=deck),
        discards=piles(customers=discards),
    )
    game.play(PickCustomer(big.id))
    return game


@pytest.mark.parametrize(("players", "offered"), [(2, 5), (3, 7), (4, 9)])
def test_the_offer_is_two_customers_a_seat_and_one_more(players, offered):
    assert len(draft(*[seat()] * players, deck=customer_cards(20)).state.offer) == offered


def test_the_rulebooks_draft_example():
    george, nick, mary = 1, 0, 2
    game = draft(
        seat(owner="chain", reputation=13),
        seat(owner="posh", reputation=13),
        seat(owner="family", reputation=14),
        deck=customer_cards(20),
    )
    left_over = game.state.offer[-1]
    picks = pick_all(game)
    assert [picker for picker, _ in picks] == [mary, george, nick, nick, george, mary]
    assert game.line(mary)[:2] == [picks[0][1], picks[5][1]]
    assert ids(*game.state.discards.customers) == [left_over.id]
    for player in game.state.players:
        assert [waiting.phone for waiting in player.line] == [False, False, True]


def test_picking_is_mandatory_and_only_from_the_offer():
    game = draft(deck=customer_cards(9))
    assert game.legal_actions(0) == [PickCustomer(each.id) for each in game.state.offer]
    hidden = game.state.decks.customers[0]
    assert game.refusal(0, PickCustomer(hidden.id)) == "customer_not_on_offer"


def test_new_customers_queue_behind_those_still_waiting():
    waiting = customer(anxious=True)
    game = draft(seat(line=[waiting]), deck=customer_cards(9))
    pick_all(game)
    assert (game.me.line[0], len(game.me.line)) == (waiting, 4)


def test_phone_orders_follow_the_turn_order():
    game = draft(seat(reputation=1), seat(reputation=2), deck=customer_cards(5))
    pick_all(game)
    assert (len(game.rival.line), len(game.me.line)) == (3, 2)


def test_a_short_offer_is_drafted_until_it_runs_out():
    assert [picker for picker, _ in pick_all(draft(deck=customer_cards(3)))] == [0, 1, 1]


def test_with_no_customer_to_offer_the_draft_is_skipped():
    assert draft(deck=[]).state.phase == "events"


def test_a_big_order_on_offer_has_an_empty_order():
    (offered,) = draft(deck=[big_card()]).state.offer
    assert (offered.order, offered.big, offered.phone) == ((), True, True)


def test_a_big_order_is_one_phone_order_that_sums_two_cards_drawn_at_once():
    game = picking_big_order([customer_card("gyros soda", 3, 1), customer_card("fries", 1, 2)])
    (order,) = game.me.line
    assert sorted(order.order) == ["fries", "gyros", "soda"]
    assert (order.money, order.reputation, order.phone, order.big) == (4, 3, True, True)


def test_a_seat_with_a_big_order_still_takes_its_phone_order():
    game = picking_big_order(customer_cards(9), turns=(0,))
    assert [(each.phone, each.big) for each in game.me.line] == [(True, True), (True, False)]


def test_big_orders_drawn_for_a_phone_order_are_set_aside_and_then_discarded():
    skipped = [big_card(), big_card()]
    game = picking_big_order(skipped, discards=customer_cards(2))
    assert game.me.line[0].order == ("gyros", "gyros")
    assert set(game.state.discards.customers) == set(skipped)


def test_a_big_order_that_gets_one_card_makes_do():
    assert picking_big_order([customer_card("soda")]).me.line[0].order == ("soda",)


def test_a_big_order_that_gets_no_card_is_discarded():
    game = picking_big_order([big_card()])
    assert (game.me.line, len(game.state.discards.customers)) == ((), 2)
