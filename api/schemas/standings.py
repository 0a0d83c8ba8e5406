"""Ratings."""

from typing import Annotated

from msgspec import Meta

from api.schemas import fields
from domain.values import Value


class _Record(Value, frozen=True, kw_only=True):
    played: Annotated[int, Meta(description="Rated games that have counted.")]
    won: Annotated[int, Meta(description="Those that they won, alone or jointly.")]
    rating: Annotated[float, Meta(description="`mu` less three times `sigma`. It starts at 0.")]
    mu: Annotated[float, Meta(description="OpenSkill's estimate of their skill.")]
    sigma: Annotated[float, Meta(description="How uncertain that estimate is.")]


class Rating(_Record, frozen=True):
    """A player's record in one ruleset and league."""

    ruleset: fields.RulesetName
    league: Annotated[str | None, Meta(description="Null for games outside any league.")]


class Standing(_Record, frozen=True):
    """One row of the standings."""

    player: fields.PlayerId
    name: fields.Name


class StandingList(Value, frozen=True):
    """One page of the standings, best first."""

    standings: Annotated[list[Standing], Meta(description="At most `limit` of them.")]
    next_cursor: fields.NextCursor
