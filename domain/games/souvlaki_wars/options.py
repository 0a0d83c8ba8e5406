"""What the creator of a game may choose."""

from typing import Annotated

from msgspec import Meta

from domain.errors import Problem, reject
from domain.games.souvlaki_wars.content import Content
from domain.ruleset import Terms
from domain.values import Form


class Options(Form, frozen=True):
    """How a game of Souvlaki Wars is played."""

    events: Annotated[
        bool, Meta(description="Whether to use event cards. False is the rulebook's first game.")
    ] = True
    max_rounds: Annotated[
        int, Meta(ge=1, le=500, description="After this round the highest sum wins.")
    ] = 100


GameTerms = Terms[Options, Content]

VARIANTS = {"full": Options(), "first_game": Options(events=False)}


def resolve_options(terms: GameTerms, unattended: bool) -> Options:
    if len(terms.content.owners) < terms.players:
        reject([Problem("content.owners", f"{terms.players} players need an owner each")])
    return terms.options
