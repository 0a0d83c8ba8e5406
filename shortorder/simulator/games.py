"""Play a series of games. Each depends only on the series and on its own number."""

import signal
import sys
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import redirect_stdout
from dataclasses import dataclass
from functools import partial
from multiprocessing import get_context
from typing import Any

from domain.registry import RULESETS
from domain.ruleset import Tally, Terms
from domain.table.bots import BOTS
from domain.table.match import Match
from domain.values import Result
from shortorder.local.bots import BotFailed
from shortorder.simulator.user_bot import UserBot

_BATCHES_PER_PROCESS = 50
"""Enough for the processes to finish together, and few enough to cost nothing to hand out."""


@dataclass(frozen=True)
class Series:
    ruleset: str
    terms: Terms[Any, Any]
    bots: tuple[str, ...]
    """The bots by seat in the first game. Each later game rotates them by one seat."""
    seed: str
    games: int


@dataclass(frozen=True)
class Outcome:
    bots: tuple[str, ...]
    steps: int
    result: Result
    tally: Tally


def play_series(series: Series, processes: int = 1) -> Iterator[Outcome]:
    """Yield each game's outcome in order, or raise `BotFailed`."""
    play, numbers = partial(play_game, series), range(series.games)
    processes = min(processes, series.games)
    if processes == 1:
        yield from map(play, numbers)
        return
    # Spawned, since a fork can hang a bot whose libraries have threads. Ctrl-C ends a worker
    # at once and without a traceback of its own.
    pool = ProcessPoolExecutor(
        processes, get_context("spawn"), signal.signal, (signal.SIGINT, signal.SIG_DFL)
    )
    try:
        batch = 1 + series.games // (processes * _BATCHES_PER_PROCESS)
        yield from pool.map(play, numbers, chunksize=batch)
    except BrokenProcessPool:
        raise BotFailed("a process died in mid-game; --jobs 1 may show why") from None
    finally:
        pool.shutdown(cancel_futures=True)


def play_game(series: Series, number: int) -> Outcome:
    ruleset, seed = RULESETS[series.ruleset], f"{series.seed}/{number}"
    offset = -number % len(series.bots)
    bots = series.bots[offset:] + series.bots[:offset]
    match = Match.deal(ruleset, series.terms, seed)
    # What a bot prints must not end up in the report.
    with redirect_stdout(sys.stderr):
        user_bots = {
            seat: UserBot(bot, seat, seed) for seat, bot in enumerate(bots) if bot not in BOTS
        }
        while (result := match.game.result) is None:
            seat = match.waiting_for[0]
            if seat in user_bots:
                user_bots[seat].move(match)
            else:
                match.let_bot_move(seat, bots[seat])
    return Outcome(bots, match.game.play_steps, result, ruleset.tally(match.state))
