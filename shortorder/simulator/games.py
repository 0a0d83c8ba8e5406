"""Playing a series of games."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from domain.registry import RULESETS
from domain.ruleset import Tally, Terms
from domain.table.match import Match
from domain.values import Result


@dataclass(frozen=True)
class Series:
    ruleset: str
    terms: Terms[Any, Any]
    bots: tuple[str, ...]
    """By seat in the first game. Each later game moves them on by one seat."""
    seed: str
    games: int


@dataclass(frozen=True)
class Outcome:
    bots: tuple[str, ...]
    steps: int
    result: Result
    tally: Tally


def play_series(series: Series) -> Iterator[Outcome]:
    return (play_game(series, number) for number in range(series.games))


def play_game(series: Series, number: int) -> Outcome:
    ruleset = RULESETS[series.ruleset]
    turn = -number % len(series.bots)
    bots = series.bots[turn:] + series.bots[:turn]
    match = Match.deal(ruleset, series.terms, f"{series.seed}/{number}")
    while (result := match.game.result) is None:
        seat = match.waiting_for[0]
        match.let_bot_move(seat, bots[seat])
    return Outcome(bots, match.game.play_steps, result, ruleset.tally(match.state))
