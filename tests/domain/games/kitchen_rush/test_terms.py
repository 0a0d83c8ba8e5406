"""Options and content packs."""

import re

import pytest

from domain.errors import Invalid
from domain.games.kitchen_rush.ruleset import KITCHEN_RUSH
from domain.table.match import Match
from domain.table.terms import resolve_terms
from tests.domain.games.kitchen_rush.scenes import house_pack


def paths(options=None, pack=None):
    with pytest.raises(Invalid) as refused:
        resolve_terms(KITCHEN_RUSH, 2, options, pack)
    return [problem.path for problem in refused.value.problems]


def changed(path, value):
    pack = place = house_pack()
    *way, last = (int(key) if key.isdigit() else key for key in re.findall(r"\w+", path))
    for key in way:
        place = place[key]
    place[last] = value
    return pack


def test_the_default_is_a_normal_campaign_with_20_attempts_or_5_unattended():
    options = resolve_terms(KITCHEN_RUSH, 2).options
    assert (options.mode, options.goal, options.pace) == ("campaign", "normal", "normal")
    assert options.max_attempts == 20
    assert resolve_terms(KITCHEN_RUSH, 2, unattended=True).options.max_attempts == 5


@pytest.mark.parametrize("variant", KITCHEN_RUSH.variants)
def test_settled_options_can_be_sent_again(variant):
    settled = resolve_terms(KITCHEN_RUSH, 3, KITCHEN_RUSH.variants[variant]).options
    assert resolve_terms(KITCHEN_RUSH, 3, settled).options == settled


@pytest.mark.parametrize(
    ("options", "path"),
    [
        ({"scenario": 3}, "scenario"),
        ({"mode": "combined", "coins": 9}, "coins"),
        ({"mode": "scenario", "events": True}, "events"),
        ({"mode": "scenario", "scenario": 8}, "scenario"),
        ({"mode": "scenario", "investments": ["training", "training"]}, "investments"),
        ({"mode": "scenario", "investments": ["second_temp"]}, "investments"),
        ({"restaurant_name": "a\x00b"}, "restaurant_name"),
    ],
)
def test_options_that_make_no_sense_are_refused_by_path(options, path):
    assert paths(options) == [f"options.{path}"]


@pytest.mark.parametrize(
    ("where", "value", "path"),
    [
        ("supply", [], "supply"),
        ("plates[0].size", "large", "plates"),
        ("investments[0].id", "training", "investments"),
        ("board.spaces.sink", [0, 1, 1], "board.spaces.sink"),
        ("titles", [], "titles"),
        ("sundaes", [], "sundaes"),
        ("patrons[1].id", "friend-1", "patrons[1].id"),
        ("patrons[0].reputation", 2, "patrons[0].reputation"),
        ("patrons[0].dishes", [{"size": "small"}] * 2, "patrons[0].dishes"),
        ("patrons[0].dishes[0].size", "sundae", "patrons[0].dishes"),
        ("patrons[0].dishes[0].spices", ["red"] * 11, "patrons[0].dishes"),
        ("patrons[0].dishes[0].cook", 4, "patrons[0].dishes[0].cook"),
        ("patrons[0].dishes[0].chill", 1, "scenarios[0].deck"),
        ("patrons[0].dishes[0].scoops", ["vanilla"], "scenarios[3].deck"),
        ("training_cards[0].allowance", None, "training_cards[0].allowance"),
        ("awards[0].effects[0].lever", "spaces", "awards[0].effects[0].lever"),
        ("awards[0].effects[0].station", "sink", "awards[0].effects[0].station"),
        ("events[0].effects[0].kind", "vip", "events[0].effects[0].kind"),
        ("scenarios[0].deck.piles[0].cards", 9, "scenarios[0].deck.piles[0].cards"),
        ("scenarios[0].deck.piles[0].kinds", ["regular"], "scenarios[0].deck.piles"),
        ("scenarios[0].normal", {"sundaes": [1, 1, 1]}, "scenarios[0].normal.sundaes"),
        ("scenarios[6].challenge.critics", [4, 4, 5], "scenarios[6].challenge.critics"),
        ("combined.deck.critics", [3, 4, 6], "combined.deck.critics"),
        ("combined.deck.critics_among", [20, 30, 70], "combined.deck.piles"),
        ("combined.start.investments", ["second_temp"], "combined.start.investments"),
    ],
)
def test_a_pack_that_cannot_be_played_is_refused_by_path(where, value, path):
    assert f"content.{path}" in paths(pack=changed(where, value))


def test_a_pack_needs_events_only_for_the_events_option():
    pack = changed("events", [])
    assert resolve_terms(KITCHEN_RUSH, 2, {"mode": "combined"}, pack).content.events == ()
    assert paths({"mode": "combined", "events": True}, pack) == ["content.events"]


def test_a_pack_with_other_cards_and_counts_is_played_by_its_own_figures():
    pack = house_pack() | {"awards": [], "training_cards": [], "specialist_cards": []}
    pack["board"] |= {"tables": 8, "max_orders": 6}
    pack["patrons"] = [card | {"coins": 50} for card in pack["patrons"]]
    pack["supply"] = [row | {"pieces": 4} for row in pack["supply"]]
    match = Match.start(KITCHEN_RUSH, 2, {"mode": "scenario", "scenario": 7}, pack)
    while match.result is None:
        match.let_bot_move(match.waiting_for[0])
        assert list(KITCHEN_RUSH.check(match.state, match.game.terms)) == []
    assert len(match.state.tables) == 6
    assert match.state.coins > 40 * len(match.state.guests) > 0
