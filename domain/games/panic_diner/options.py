"""How hard the week is."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta

from domain.errors import Problem, reject
from domain.games.panic_diner.content import Content
from domain.ruleset import Terms
from domain.values import Form

STAR_TOKENS = 15


class Options(Form, frozen=True):
    """The options of Panic Diner."""

    level: Annotated[
        int,
        Meta(ge=0, le=STAR_TOKENS, description="Stars a day beyond one a player: 15 in all."),
    ] = 0


GameTerms = Terms[Options, Content]

VARIANTS = {"standard": Options(), "harder": Options(level=4)}


def stars_a_day(players: int, options: Options) -> int:
    return players + options.level


def resolve_options(terms: GameTerms, unattended: bool) -> Options:
    reject(_terms_problems(terms))
    return terms.options


def _terms_problems(terms: GameTerms) -> Iterator[Problem]:
    if stars_a_day(terms.players, terms.options) > STAR_TOKENS:
        highest = STAR_TOKENS - terms.players
        yield Problem(
            "options.level",
            f"there are {STAR_TOKENS} stars, so {terms.players} players can go to level {highest}",
        )
    if sum(entry.copies for entry in terms.content.visitors) < terms.players:
        yield Problem("content.visitors", f"{terms.players} players need a visitor card each")
