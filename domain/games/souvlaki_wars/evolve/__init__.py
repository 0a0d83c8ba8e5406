"""How each event changes the state."""

from domain.games.souvlaki_wars.events import GameEvent
from domain.games.souvlaki_wars.evolve import lines, rounds, unforeseen
from domain.games.souvlaki_wars.state import State

# A table, not a `match`: trying forty classes in turn would cost more than the change itself.
CHANGES = rounds.changes | lines.changes | unforeseen.changes


def evolve(state: State, event: GameEvent) -> State:
    return CHANGES[type(event)](state, event)
