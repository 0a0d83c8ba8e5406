"""The games on offer. docs/adding-a-game.md says how to add one."""

from domain.errors import Invalid, Problem
from domain.games.kitchen_rush.ruleset import KITCHEN_RUSH
from domain.games.panic_diner.ruleset import PANIC_DINER
from domain.games.souvlaki_wars.ruleset import SOUVLAKI_WARS
from domain.ruleset import AnyRuleset
from domain.validation import not_one_of

_GAMES: tuple[AnyRuleset, ...] = (SOUVLAKI_WARS, PANIC_DINER, KITCHEN_RUSH)

RULESETS = {ruleset.id: ruleset for ruleset in _GAMES}


def ruleset_named(name: str, path: str = "ruleset") -> AnyRuleset:
    if name not in RULESETS:
        raise Invalid(Problem(path, not_one_of(name, RULESETS, "ruleset")))
    return RULESETS[name]
