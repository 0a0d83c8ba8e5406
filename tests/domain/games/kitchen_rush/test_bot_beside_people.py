"""Seat 0 is a bot, and seat 1 a person."""

from random import Random

import pytest

from benchmarks.person import MixedGame, Person
from domain.games.kitchen_rush import actions as a
from domain.games.kitchen_rush.bot.sharing import COURTESY_MS, PATIENCE_MS
from domain.games.kitchen_rush.events.floor import OrderTaken
from domain.games.kitchen_rush.ruleset import KITCHEN_RUSH
from domain.ruleset import Delay
from domain.table import commands, lobby
from domain.table.actions import WAIT
from domain.table.game import blank
from domain.table.settings import Settings
from domain.table.terms import resolve_terms
from domain.table.time import scheduler
from tests.domain.games.kitchen_rush.scenes import (
    BURGER,
    FRIEND,
    HOUSE,
    SALAD,
    by_name,
    in_shift,
)
from tests.support.records import export_of, read_export

DINING_ROOM = a.PlaceHourglass("0a", "dining_room")


def beside(kitchen):
    view, legal = kitchen.view(0), kitchen.legal_actions(0)
    return KITCHEN_RUSH.bot_beside_people(view, legal, Random(0), frozenset({1}))


def among_bots(kitchen):
    return KITCHEN_RUSH.standard_bot(kitchen.view(0), kitchen.legal_actions(0), Random(0))


def test_it_leaves_the_only_space_open_for_a_few_seconds_when_a_shift_starts():
    kitchen = in_shift(2).seat(FRIEND, BURGER).hold(SALAD, seat=1, done=True)
    assert (among_bots(kitchen), beside(kitchen)) == (DINING_ROOM, Delay(COURTESY_MS))
    kitchen.advance(COURTESY_MS)
    assert beside(kitchen) == DINING_ROOM


def test_it_leaves_a_freed_last_space_open_for_a_few_seconds():
    kitchen = in_shift(2).seat(FRIEND, BURGER).hold(SALAD, seat=1, done=True)
    kitchen.visit("dining_room", seat=1)
    kitchen.advance(31_000)
    assert beside(kitchen) == Delay(COURTESY_MS - 1000)


def test_it_takes_at_once_a_space_that_is_not_the_last():
    assert (
        beside(in_shift(2, investments=["additional_waiter"]).seat(FRIEND, BURGER)) == DINING_ROOM
    )


@pytest.mark.parametrize(("persons_orders", "yields"), [((), True), ((SALAD,), False)])
def test_it_yields_the_dining_room_to_a_person_with_fewer_orders(persons_orders, yields):
    kitchen = in_shift(2).seat(FRIEND, FRIEND).hold(BURGER, done=True)
    for card in persons_orders:
        kitchen.hold(card, seat=1, done=True)
    kitchen.advance(COURTESY_MS)
    assert among_bots(kitchen) == DINING_ROOM
    assert (beside(kitchen) != DINING_ROOM) == yields
    kitchen.advance(PATIENCE_MS)
    assert beside(kitchen) == DINING_ROOM


def test_it_leaves_a_shifts_first_order_to_a_person_who_has_none():
    kitchen = in_shift(2).seat(FRIEND, BURGER)
    kitchen.advance(PATIENCE_MS - 1)
    assert beside(kitchen) != DINING_ROOM
    kitchen.advance(1)
    assert beside(kitchen) == DINING_ROOM


def test_it_buys_for_an_open_order_and_not_for_stock():
    kitchen = in_shift(2).seat(BURGER).stock("dry_store", bread=0).visit("market")
    assert among_bots(kitchen) == a.Buy("bread", "dry_store")
    assert not isinstance(beside(kitchen), a.Buy)
    assert beside(kitchen.hold(BURGER, seat=1)) == a.Buy("bread", "dry_store")


def test_it_pays_for_no_specialist_card():
    kitchen = in_shift(3, investments=["specialist"])
    kitchen.arrange(specialist_cards=(by_name(HOUSE.specialist_cards, "Thorough"),))
    assert among_bots(kitchen).specialist_card == "thorough"
    kitchen.advance(COURTESY_MS)
    assert beside(kitchen).specialist_card is None


def test_a_person_who_acts_every_3_seconds_gets_an_early_order_and_their_share():
    table = MixedGame(KITCHEN_RUSH, [Person(3000)], 1, {"mode": "scenario", "scenario": 1})
    steps = [change.step for change in table.play()]
    taken = (s.now_ms for s in steps for e in s.events if isinstance(e, OrderTaken) and e.seat == 0)
    assert next(taken) - next(step.now_ms for step in steps if step.cause == "move") < 45_000
    guests = table.game.state.guests
    assert sum(guest.seat == 0 for guest in guests) >= 0.4 * len(guests) > 0


def test_it_keeps_working_beside_an_idle_person_and_logs_none_of_its_waits():
    terms = resolve_terms(KITCHEN_RUSH, 2, {"mode": "scenario", "scenario": 2, "coins": 50})
    settings = Settings(ruleset=KITCHEN_RUSH.id, players=2, options=terms.options, seed=1)
    changes = [lobby.create(blank(KITCHEN_RUSH, settings, terms.content), ["standard"], 0)]
    changes.append(lobby.join(changes[0].game, None, None, None, 0))
    while (game := changes[-1].game).result is None:
        changes.append(scheduler.next_step(game) or commands.act(game, 0, a.Ready(), game.at))
    assert WAIT not in [change.step.action for change in changes]
    assert len(game.state.guests) >= 6
    assert read_export(export_of(changes))[-1].game.state == game.state
