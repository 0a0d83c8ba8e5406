"""A move's work grows no faster than the pack, up to the largest that validation allows."""

import cProfile
import pstats

from domain.games.kitchen_rush.actions import Buy
from domain.games.kitchen_rush.rules.effects import MAX_SPECIALIST_CARDS
from domain.games.kitchen_rush.ruleset import KITCHEN_RUSH
from domain.ruleset import MAX_PIECES
from domain.table.match import Match
from domain.table.terms import resolve_terms
from tests.domain.games.kitchen_rush.scenes import house_pack, in_shift

FEAST = {"size": "large", "ingredients": ["meat", "bread"] * 6, "spices": ["white"] * 12, "cook": 1}


def large_pack(cards):
    """So many of every card, the longest recipes, and awards with the largest effects."""
    pack = house_pack()
    effects = [{"lever": lever, "amount": 120} for lever in ("specialist_cards", "crate")] * 6
    pack["awards"] = [pack["awards"][0] | {"effects": effects}]
    pack["patrons"] = [pack["patrons"][0] | {"dishes": [FEAST], "coins": 50}]
    for kind in ("patrons", "sundaes", "awards", "training_cards", "specialist_cards", "events"):
        pack[kind] = [pack[kind][n % len(pack[kind])] | {"id": f"c{n}"} for n in range(cards)]
    pack["board"] |= {"tables": 12, "max_orders": 12, "award_thresholds": [[0, 0, 0]] * 3}
    pack["supply"] = [row | {"pieces": MAX_PIECES, "start": [200] * 3} for row in pack["supply"]]
    pack["plates"] = [row | {"clean": [MAX_PIECES] * 3} for row in pack["plates"]]
    pack["combined"] |= {
        "deck": {"piles": [{"kinds": ["friend"], "cards": cards}]},
        "start": pack["combined"]["start"] | {"coins": [MAX_PIECES] * 3},
    }
    pack["scenarios"] = [pack["combined"]] * 7
    return pack


def calls(function):
    with cProfile.Profile() as profile:
        function()
    return pstats.Stats(profile).total_calls


def calls_in_a_game(cards):
    def play():
        terms = resolve_terms(KITCHEN_RUSH, 2, {"mode": "combined", "events": True}, pack)
        match = Match.deal(KITCHEN_RUSH, terms, seed=0, pace_ms=4000)
        while match.state.shift < 3:
            match.let_bot_move(match.waiting_for[0])
        assert len(match.state.specialist_cards) == MAX_SPECIALIST_CARDS

    pack = large_pack(cards)
    return calls(play)


def test_ten_times_the_cards_take_less_than_ten_times_the_calls():
    assert calls_in_a_game(MAX_PIECES) < 10 * calls_in_a_game(MAX_PIECES // 10)


def test_the_largest_crate_is_bought_without_counting_it_piece_by_piece():
    kitchen = in_shift(pack=large_pack(100))
    kitchen.end_shift()
    kitchen.all_ready().visit("market")
    assert kitchen.view().crate > MAX_PIECES
    assert calls(lambda: kitchen.act(0, Buy("meat", "cold_store"))) < 200
    assert kitchen.state.supply["meat"] == 0
