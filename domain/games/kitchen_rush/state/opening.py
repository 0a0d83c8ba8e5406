"""The state before anything is shuffled or dealt."""

from domain.games.kitchen_rush.content import for_players
from domain.games.kitchen_rush.options import GameTerms
from domain.games.kitchen_rush.pieces import SCENARIOS
from domain.games.kitchen_rush.state import RecordSheet, State


def opening(terms: GameTerms) -> State:
    options, content = terms.options, terms.content
    combined = options.mode == "combined"
    number = SCENARIOS if combined else options.scenario or 1
    start = (content.combined if combined else content.scenarios[number - 1]).start
    sheet = RecordSheet(
        options.restaurant_name,
        for_players(start.coins, terms.players) if options.coins is None else options.coins,
        start.investments if options.investments is None else options.investments,
    )
    return State(
        players=terms.players, options=options, content=content, sheet=sheet, number=number
    )
