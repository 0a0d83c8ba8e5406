import pytest

from domain.errors import Refused
from domain.games.souvlaki_wars.actions import ChooseOwner, KeepHand, Mulligan
from domain.games.souvlaki_wars.ruleset import SOUVLAKI_WARS
from domain.table.match import Match


def dealt(options=None):
    match = Match.start(SOUVLAKI_WARS, 2, options, seed=1)
    match.act(0, ChooseOwner("gyros_express"))
    match.act(1, ChooseOwner("le_souvlache"))
    return match


def test_owners_are_chosen_in_seat_order_before_any_card_is_dealt():
    match = Match.start(SOUVLAKI_WARS, 3)
    match.act(0, ChooseOwner("thanasis"))
    view = match.view(1)
    assert (view.round, view.phase, view.hand.food, match.waiting_for) == (0, "owners", (), (1,))


@pytest.mark.parametrize(
    ("owner", "code"), [("thanasis", "owner_taken"), ("zorba", "unknown_owner")]
)
def test_only_a_free_owner_can_be_chosen(owner, code):
    match = Match.start(SOUVLAKI_WARS, 2)
    match.act(0, ChooseOwner("thanasis"))
    with pytest.raises(Refused) as refused:
        match.act(1, ChooseOwner(owner))
    assert refused.value.refusal.code == code


def test_the_rulebooks_setup_example():
    george = dealt().state.players[1]
    assert (george.money, george.reputation) == (10, 6)


def test_each_seat_is_dealt_five_food_cards_and_three_events():
    assert [(len(hand.food), len(hand.events)) for hand in dealt().state.hands] == [(5, 3)] * 2


def test_a_mulligan_trades_the_food_cards_once_and_keeps_the_events():
    match = dealt()
    before = match.view(1).hand
    match.act(1, Mulligan())
    after = match.view(1).hand
    assert match.view(None).discards.food == before.food
    assert len(set(after.food) - set(before.food)) == 5
    assert after.events == before.events
    assert match.waiting_for == (0,)


def test_the_first_round_has_no_maintenance():
    match = dealt()
    match.act(1, KeepHand())
    match.act(0, KeepHand())
    assert (match.state.round, match.state.phase) == (1, "customers")


def test_the_first_game_has_no_event_cards_and_no_events_phase():
    match = dealt({"events": False})
    while match.result is None:
        assert match.state.phase != "events"
        assert not any(hand.events for hand in match.state.hands)
        match.let_bot_move(match.waiting_for[0])
