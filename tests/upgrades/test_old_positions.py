"""Positions that release 0.1.0 reached under rulings that differ from today's must play on.

Each fixture is that release's export of a game, aborted at the position that it is named for.
"""

import lzma
from pathlib import Path

import pytest

from domain.errors import Invalid
from domain.games.panic_diner.actions import CompleteOrder
from domain.games.souvlaki_wars.actions import PlayFood, Serve
from domain.table.match import Match
from tests.support.records import read_export

FOLDER = Path(__file__).parent / "0.1.0" / "positions"
POSITIONS = sorted(path.name.removesuffix(".json.xz") for path in FOLDER.iterdir())


def exported(position):
    return lzma.decompress((FOLDER / f"{position}.json.xz").read_bytes())


def match_at(position):
    *_, last, _aborted = read_export(exported(position))
    return Match(last.game)


@pytest.mark.parametrize("position", POSITIONS)
def test_an_old_position_imports_and_plays_on_within_its_invariants(position):
    match = match_at(position)
    while match.result is None:
        match.let_bot_move(match.waiting_for[0])
        game = match.game
        assert list(game.ruleset.check(game.state, game.terms)) == []
    assert match.result.reason in ("week_over", "target_reached")


def test_a_day_that_washing_spoiled_stays_spoiled():
    assert match_at("washed-before-the-shout").view(0).spoiled == "missed_shout"


def test_a_sleeping_cat_day_that_began_without_the_cat_goes_on_without_it():
    match = match_at("sleeping-cat-day")
    while match.view(0).day == 1:
        assert match.view(0).cat is None
        match.let_bot_move(match.waiting_for[0])
    assert match.view(0).awards == (True,)


def test_the_inspector_gives_up_the_star_that_a_jammed_washer_withheld():
    match = match_at("inspector-and-jammed-washer")
    refusals = [match.game.ruleset.refusal(match.state, seat, CompleteOrder()) for seat in (0, 1)]
    assert None in refusals


def test_a_covered_order_takes_another_card():
    match = match_at("order-covered")
    assert {Serve, PlayFood} <= set(map(type, match.legal_actions(match.waiting_for[0])))


def test_a_challenge_may_differ_from_its_card_in_wording_only():
    forged = exported("sleeping-cat-briefing").replace(b'"role":null', b'"role":"Cat"')
    with pytest.raises(Invalid, match="does not fit"):
        read_export(forged)
