"""Games that 0.1.0 left in positions which today's rules would not reach, or treat differently.

Each is an export that 0.1.0 wrote after calling the game off there, unless it had just ended.
"""

import json
import lzma
from pathlib import Path

import pytest

from domain.games.kitchen_rush.actions import Ready
from domain.table import bots, commands, legality, lobby
from tests.support.records import export_of, read_export

FILE = Path(__file__).parent / "0.1.0" / "kitchen-rush-positions.json.xz"
EXPORTS = json.loads(lzma.decompress(FILE.read_bytes()))
LOST = "a game lost to salaries"


@pytest.mark.parametrize("position", sorted(EXPORTS.keys() - {LOST}))
def test_the_game_plays_on_with_its_own_pack_and_then_imports(position):
    changes = read_export(EXPORTS[position])[:-1]
    scenario = changes[-1].game.state.number
    while (game := changes[-1].game).result is None and game.state.number == scenario:
        seat = legality.waiting_for(game)[0]
        changes.append(
            commands.act(game, seat, bots.choose(game, seat, "standard", game.now), game.at)
        )
    if game.result is None:
        changes.append(lobby.abort(game, game.at))
    assert read_export(export_of(changes))[-1].game.state == game.state
    assert game.terms.content.patrons[0].coins == 4


def test_a_combined_game_gains_neither_hires_nor_an_office():
    game = read_export(EXPORTS["a combined game with no office"])[-2].game
    assert (game.state.sheet.investments, legality.legal_actions(game, 0)) == ((), [Ready()])


def test_a_game_lost_to_salaries_shows_them_and_has_not_reached_its_goal():
    game = read_export(EXPORTS[LOST])[-1].game
    view = game.ruleset.view(game.state, None, game.now)
    assert (view.last_shift.salaries, view.goal.reached) == (view.salaries, False)
    assert view.last_shift.shortfall == view.salaries - view.coins > 0
