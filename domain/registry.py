"""The games on offer. A new one is a folder and a line here."""

from domain.ruleset import AnyRuleset

_GAMES: tuple[AnyRuleset, ...] = ()

RULESETS = {ruleset.id: ruleset for ruleset in _GAMES}
