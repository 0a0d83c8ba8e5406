"""The games on offer, and their content packs."""

from typing import Annotated, Any, NewType

from msgspec import Meta, Struct

from domain.ruleset import AnyRuleset
from domain.table.bots import BOTS, BotName
from domain.values import Value

Content = NewType("Content", Struct)
"""A content pack of any ruleset."""
ContentSchema = NewType("ContentSchema", dict[str, Any])


class RulesetSummary(Value, frozen=True):
    """A game that the server referees."""

    id: Annotated[str, Meta(description="Send it as `ruleset` to create a game.")]
    name: Annotated[str, Meta(description="The game's title.")]
    min_players: Annotated[int, Meta(description="The fewest seats.")]
    max_players: Annotated[int, Meta(description="The most seats.")]
    real_time: Annotated[bool, Meta(description="Whether seats act at once, against a clock.")]
    cooperative: Annotated[bool, Meta(description="Whether all seats win or lose together.")]
    bots: Annotated[tuple[BotName, ...], Meta(description="The built-in bots that play it.")]

    @classmethod
    def of(cls, x: AnyRuleset) -> "RulesetSummary":
        return cls(x.id, x.name, x.min_players, x.max_players, x.real_time, x.cooperative, BOTS)


class RulesetList(Value, frozen=True):
    """Every game that the server referees."""

    rulesets: Annotated[list[RulesetSummary], Meta(description="One entry for each game.")]
