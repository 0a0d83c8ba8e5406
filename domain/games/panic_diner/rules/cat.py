"""The Sleeping Cat: it lies on a patch of the table, and moves so that no order waits all day."""

from domain.games.panic_diner.events import CatSettled, GameStep
from domain.games.panic_diner.pieces import Cat, TokenId
from domain.games.panic_diner.state import State

NAP_MS = 15_000
TOKENS_PER_COVERED = 4
"""The cat covers one token in so many of those on the table."""


def covers(state: State, token: TokenId) -> bool:
    return state.cat is not None and token in state.cat.covered


def settle(step: GameStep) -> None:
    """Lay the cat on the tokens nearest to a random one, and on none that it has just left."""
    table = step.state.table
    free = [token for token in table.values() if not covers(step.state, token.id)]
    if free:
        centre = step.rng.choice(free)
        free.sort(key=lambda token: (token.x - centre.x) ** 2 + (token.y - centre.y) ** 2)
    covered = sorted(token.id for token in free[: len(table) // TOKENS_PER_COVERED])
    step.emit(CatSettled(Cat(tuple(covered), step.now + NAP_MS)))
