"""What the creator of a game may choose."""

from typing import Annotated

from msgspec import Meta

from domain.values import Form


class Options(Form, frozen=True):
    """How a game of Souvlaki Wars is played."""

    events: Annotated[bool, Meta(description="False is the rulebook's first game.")] = True
    max_rounds: Annotated[
        int, Meta(ge=1, le=500, description="After this round the highest sum wins.")
    ] = 100
