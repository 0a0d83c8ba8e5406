"""Well-formed actions to try on any position, most of them illegal there."""

from functools import cache
from random import Random

import msgspec

from domain.table.actions import WAIT
from domain.table.codec import codec_of
from domain.table.legality import legal_actions
from tests.conformance.playthrough import play

SAMPLES_PER_TYPE = 4


def probes(played):
    return _probes(played.case)


@cache
def _probes(case):
    """Sample actions of each type from the whole game, and add copies with one field changed."""
    played, rng, by_type = play(case), Random(str(case)), {}
    for game, move in played.moves(60):
        for action in legal_actions(game, move.step.seat):
            by_type.setdefault(type(action), []).append(action)
    seen = [each for group in by_type.values() for each in rng.choices(group, k=SAMPLES_PER_TYPE)]
    mutated = [each for group in by_type.values() for each in _mutations(case, rng.choice(group))]
    return [WAIT, *seen, *mutated]


def _mutations(case, action):
    fields = msgspec.to_builtins(action)
    for name in action.__struct_fields__:
        for value in ("zz9", 0, 9, 99, None, [], [0, 0]):
            try:
                yield msgspec.convert({**fields, name: value}, codec_of(case.ruleset).action_type)
            except msgspec.ValidationError:
                continue
