"""Where the tokens lie: on a square table, in a loose grid around the hourglass at its centre."""

from math import isqrt
from random import Random

TABLE_SIZE = 1000


def token_size(tokens: int) -> int:
    """Return a token's diameter. The house pack's is 47 px on a table 390 px wide."""
    return _cell(tokens) * 6 // 7


def spots(tokens: int, rng: Random) -> list[tuple[int, int]]:
    """Place the tokens' centres in reading order. Each stays in its cell, so none overlap."""
    side, cell = _side(tokens), _cell(tokens)
    slack = (cell - token_size(tokens)) // 2
    around = range(-(side // 2), side // 2 + 1)
    cells = [(row, column) for row in around for column in around if row or column]
    nearest = sorted(cells, key=lambda at: at[0] ** 2 + at[1] ** 2)[:tokens]

    def nudged(offset: int) -> int:
        return TABLE_SIZE // 2 + offset * cell + rng.randint(-slack, slack)

    return [(nudged(column), nudged(row)) for row, column in sorted(nearest)]


def _side(tokens: int) -> int:
    """Return the grid's side, which is odd so that the middle cell can stay free."""
    return (isqrt(tokens) + 1) | 1


def _cell(tokens: int) -> int:
    return TABLE_SIZE // _side(tokens)
