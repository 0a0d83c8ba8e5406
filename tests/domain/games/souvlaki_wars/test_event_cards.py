import pytest

from domain.games.souvlaki_wars.actions import Pass, PlayEvent, Serve
from tests.domain.games.souvlaki_wars.scenes import (
    customer,
    event_card,
    foods,
    ids,
    piles,
    seat,
    table,
)


def holding(effect, rival=None, **mine):
    """Seat 0 holds one card. Returns the game, and a way to aim that card."""
    card = event_card(effect)
    game = table("events", seat(events=[card], **mine), rival or seat(), decks=piles(foods(5)))
    return game, lambda **targets: PlayEvent(card.id, **targets)


def test_a_seat_plays_at_most_one_card_and_may_play_none():
    cards = [event_card("rave_review"), event_card("rave_review")]
    game = table("events", seat(events=cards), seat(events=[event_card("rave_review")]))
    game.play(PlayEvent(cards[0].id))
    assert (game.waiting_for, game.state.discards.events) == ((1,), (cards[0],))
    game.play(Pass())
    assert (game.state.phase, game.rival.event_count) == ("service", 1)


def test_a_card_takes_exactly_its_own_targets():
    waiting = customer()
    game, play = holding("generous_tip", line=[waiting])
    wrong = [
        play(),
        play(customer="nobody"),
        play(customer=waiting.id, seat=0),
        play(customer=waiting.id, other_customer=waiting.id),
    ]
    assert {game.refusal(0, action) for action in wrong} == {"invalid_target"}


def test_plans_are_off_cancels_only_the_next_card_which_is_spent():
    cards = [
        event_card(effect)
        for effect in ("rave_review", "plans_are_off", "rave_review", "rave_review")
    ]
    game = table("events", *(seat(events=[card]) for card in cards))
    game.play(*(PlayEvent(card.id) for card in cards))
    assert [player.reputation for player in game.state.players] == [12, 10, 10, 12]
    assert game.state.discards.events == tuple(cards)


def test_plans_are_off_can_itself_be_cancelled():
    cards = [event_card(effect) for effect in ("plans_are_off", "plans_are_off", "rave_review")]
    game = table("events", *(seat(events=[card]) for card in cards))
    game.play(*(PlayEvent(card.id) for card in cards))
    assert game.state.players[2].reputation == 12


def test_plans_are_off_lapses_with_the_round():
    game, play = holding("plans_are_off")
    game.play(play(), Pass())
    assert game.view().cancelling == 0
    game.play(Pass(), Pass())
    assert game.view().cancelling is None


def test_dirty_store_takes_one_reputation_from_each_customer_but_never_below_zero():
    line = [customer(reputation=3), customer(reputation=0)]
    game, play = holding("dirty_store", line=line, counter="gyros gyros")
    assert game.legal_actions(0) == [play(seat=0), play(seat=1), Pass()]
    game.play(play(seat=0), Pass(), Serve(), Serve())
    assert game.me.reputation == 12


def test_dirty_store_leaves_walk_outs_alone_and_lapses_with_the_round():
    game, play = holding("dirty_store", seat(line=[customer(reputation=3, anxious=True)]))
    game.play(play(seat=1), Pass(), Pass(), Pass())
    assert (game.rival.reputation, game.rival.dirt) == (4, 0)


def test_two_dirty_stores_add_up():
    game, play = holding("dirty_store", dirt=1, line=[customer(reputation=3)], counter="gyros")
    game.play(play(seat=0), Pass(), Serve())
    assert game.me.reputation == 11


def test_wrong_number_swaps_places_and_each_order_keeps_its_anxiety():
    mine, theirs = customer(phone=True, anxious=True), customer(phone=True)
    behind, ahead = customer(), customer()
    game, play = holding("wrong_number", seat(line=[ahead, theirs]), line=[mine, behind])
    game.play(play(customer=mine.id, other_customer=theirs.id))
    assert (game.me.line, game.rival.line) == ((theirs, behind), (ahead, mine))


def test_wrong_number_needs_two_phone_orders_in_different_lines():
    one, two, regular = customer(phone=True), customer(phone=True), customer()
    game, play = holding("wrong_number", seat(line=[regular]), line=[one, two])
    for other in (one, two, regular):
        assert game.refusal(0, play(customer=one.id, other_customer=other.id)) == "invalid_target"


def test_ill_have_the_same_copies_even_a_phone_order_and_stays_regular():
    ahead, copycat = customer("soda fries", 5, 3, phone=True, anxious=True, tip=2), customer()
    game, play = holding("ill_have_the_same", line=[ahead, copycat])
    game.play(play(customer=copycat.id))
    copy = game.me.line[1]
    assert (copy.id, copy.order, copy.money, copy.reputation) == (copycat.id, ahead.order, 5, 3)
    assert (copy.phone, copy.anxious, copy.tip) == (False, False, 0)


def test_ill_have_the_same_lasts_until_the_customer_leaves():
    ahead, copycat = customer("soda", 5, 3), customer("gyros", 1, 0)
    game, play = holding("ill_have_the_same", line=[ahead, copycat], counter="soda soda")
    game.play(play(customer=copycat.id), Pass(), Serve(), Serve())
    assert game.me.money == 20
    assert game.state.discards.customers == ahead.cards + copycat.cards


def test_ill_have_the_same_is_not_for_the_first_in_line_or_a_phone_order():
    line = [customer(), customer(phone=True), customer()]
    game, play = holding("ill_have_the_same", line=line)
    assert game.legal_actions(0) == [play(customer=line[2].id), Pass()]


def test_generous_tip_goes_to_whoever_serves_the_customer():
    tipper, lure = customer(money=1), event_card("smell_of_the_grill")
    game, play = holding("generous_tip", seat(events=[lure], counter="gyros"), line=[tipper])
    game.play(play(customer=tipper.id), PlayEvent(lure.id, customer=tipper.id), Pass(), Serve())
    assert (game.me.money, game.rival.money) == (10, 13)


def test_generous_tip_lapses_with_the_round():
    tipper = customer()
    game, play = holding("generous_tip", line=[tipper])
    game.play(play(customer=tipper.id), Pass(), Pass(), Pass())
    assert game.me.line[0].tip == 0


def test_queue_jumper_moves_a_customer_to_the_front():
    first, second, third = customer(), customer(), customer(phone=True)
    game, play = holding("queue_jumper", seat(line=[first, second, third]))
    assert game.refusal(0, play(customer=first.id)) == "invalid_target"
    game.play(play(customer=third.id))
    assert game.rival.line == (third, first, second)


def test_smell_of_the_grill_lures_an_opponents_regular():
    mine, theirs, call = customer(), customer(anxious=True), customer(phone=True)
    game, play = holding("smell_of_the_grill", seat(line=[theirs, call]), line=[mine])
    assert game.legal_actions(0) == [play(customer=theirs.id), Pass()]
    game.play(play(customer=theirs.id))
    assert (game.me.line, game.rival.line) == ((mine, theirs), (call,))


def test_try_next_door_sends_a_regular_to_an_opponent():
    mine, call, theirs = customer(), customer(phone=True), customer()
    game, play = holding("try_next_door", seat(line=[theirs]), line=[mine, call])
    assert game.legal_actions(0) == [play(seat=1, customer=mine.id), Pass()]
    game.play(play(seat=1, customer=mine.id))
    assert (game.me.line, game.rival.line) == ((call,), (theirs, mine))


def test_prank_call_discards_a_phone_order_at_no_cost():
    regular, call = customer(), customer(phone=True, anxious=True)
    game, play = holding("prank_call", line=[regular, call])
    assert game.legal_actions(0) == [play(customer=call.id), Pass()]
    game.play(play(customer=call.id))
    assert (game.me.line, game.me.reputation) == ((regular,), 10)
    assert game.state.discards.customers == call.cards


def test_in_a_hurry_makes_an_opponents_calm_regular_anxious():
    line = [customer(), customer(anxious=True), customer(phone=True)]
    game, play = holding("in_a_hurry", seat(line=line), line=[customer()])
    assert game.legal_actions(0) == [play(customer=line[0].id), Pass()]
    game.play(play(customer=line[0].id))
    assert game.rival.line[0].anxious


def test_free_ouzo_buys_an_anxious_customer_another_round():
    line = [customer(anxious=True), customer()]
    game, play = holding("free_ouzo", line=line)
    assert game.legal_actions(0) == [play(customer=line[0].id), Pass()]
    game.play(play(customer=line[0].id), Pass(), Pass())
    assert game.line(0) == ids(*line)


@pytest.mark.parametrize(("before", "after"), [(10, 8), (1, 0)])
def test_health_inspector_fines_an_opponent_without_forcing_a_loan(before, after):
    game, play = holding("health_inspector", seat(money=before))
    assert game.refusal(0, play(seat=0)) == game.refusal(0, play(seat=2)) == "invalid_target"
    game.play(play(seat=1))
    assert (game.rival.money, game.rival.loans) == (after, 0)


def test_rave_review_brings_two_reputation():
    game, play = holding("rave_review")
    game.play(play())
    assert game.me.reputation == 12


def test_market_day_draws_two_cards_and_the_hand_limit_applies_at_once():
    game, play = holding("market_day", hand=foods(6))
    game.play(play())
    assert (game.me.food_count, game.waiting_for) == (8, (0,))
    game.play(game.legal_actions(0)[0])
    assert (game.me.food_count, game.waiting_for) == (7, (1,))
