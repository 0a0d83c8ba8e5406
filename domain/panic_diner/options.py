"""How hard the week is."""

from typing import Annotated

from msgspec import Meta

from domain.values import Form

STAR_TOKENS = 15


class Options(Form, frozen=True):
    """The options of Panic Diner."""

    level: Annotated[
        int,
        Meta(ge=0, le=STAR_TOKENS, description="Stars a day beyond one a player: 15 in all."),
    ] = 0


def stars_a_day(players: int, options: Options) -> int:
    return players + options.level
