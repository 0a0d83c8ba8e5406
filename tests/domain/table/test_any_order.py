"""Everything that can happen at a table, in random order."""

from contextlib import suppress
from itertools import pairwise
from random import Random

import pytest

from domain.errors import Refused
from domain.registry import RULESETS
from domain.table.actions import Pause, Resign, Resume, Say
from domain.table.time import scheduler
from tests.domain.table.driver import GameDriver

ROUNDS = 100


def something_happens(table, rng):
    seat = rng.randrange(len(table.game.seats))
    is_person = table.game.seats[seat] and not table.game.bot_in(seat)
    happenings = {
        lambda: table.advance(rng.randrange(3000)): 20,
        lambda: table.restart_after(rng.randrange(100_000)): 5,
        table.join: 5,
        lambda: table.leave(seat): 2,
        lambda: table.hand_to_person(seat): 5,
    }
    if is_person:
        happenings |= {
            lambda: table.act(seat, rng.choice(table.legal_actions(seat) or [Say("hm")])): 60,
            lambda: table.act(seat, Pause()): 2,
            lambda: table.act(seat, Resume()): 20,
            lambda: table.act(seat, Resign()): 0.5,
        }
    with suppress(Refused):
        rng.choices(list(happenings), list(happenings.values()))[0]()


def can_move_on(table):
    people = [seat for seat in table.waiting_for if not table.game.bot_in(seat)]
    return not table.game.in_play or people or scheduler.next_due(table.game) is not None


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("mode", ["real", "stepped"])
@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_table_never_stalls_or_goes_back_in_time_and_its_log_replays(ruleset, mode, seed):
    rng = Random(seed)
    clock = {"speed": rng.choice([0.7, 3]), "turn_seconds": rng.choice([None, 8]), "pace_ms": 9000}
    table = GameDriver(ruleset, 3, bots=("standard",), seed=seed, mode=mode, **clock)
    for _ in range(ROUNDS):
        something_happens(table, rng)
        assert can_move_on(table)
        assert all(table.legal_actions(x) for x in set(table.waiting_for) - table.game.resigned)
    assert all(a.at <= b.at and a.now_ms <= b.now_ms for a, b in pairwise(table.log))
    assert table.replayed() == table.game
