"""Who is at a game just now."""

from typing import Annotated

from msgspec import Meta

from domain.table.snapshot import Time
from domain.values import Form, Value


class Presence(Value, frozen=True):
    """The people who are online, to within 15 seconds. It is not part of the log."""

    online: Annotated[
        list[int],
        Meta(
            description="The seats with an open stream, socket or long poll, or a recent request."
        ),
    ]
    offline_since: Annotated[
        list[Time | None],
        Meta(description="By seat, when an offline person was last seen. Otherwise null."),
    ]


class NoFields(Form, frozen=True):
    """The path says it all, so the body may be left out."""
