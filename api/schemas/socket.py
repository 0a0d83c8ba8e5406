"""The messages of a game's WebSocket, apart from the stream's frames."""

from typing import Annotated, Any

from msgspec import Meta

from api.schemas.status import ProblemDetails
from domain.values import Form, Value, doc

Key = Annotated[
    str,
    Meta(
        min_length=16,
        max_length=128,
        description="An idempotency key, shared with the HTTP route. Use a UUID.",
    ),
]


class TokenMessage(Form, frozen=True):
    """The client's first message."""

    token: Annotated[str | None, doc("A seat's, watch, host or player token. Null to watch.")]


class ActionKey(Value, frozen=True):
    """What an action's message holds besides a `NewAction`."""

    key: Key


class AnswerMessage(Value, frozen=True, tag_field="event", tag="answer"):
    """An action is durable."""

    key: Annotated[str, doc("The action's key.")]
    data: Annotated[Any, doc("The action's step.")]


class ProblemMessage(Value, frozen=True, tag_field="event", tag="problem", omit_defaults=True):
    """An action, a message or the socket itself is refused."""

    key: Annotated[str | None, doc("The action's key. Null if none could be read.")]
    data: Annotated[ProblemDetails, doc("What the HTTP route would answer.")]
    retry_after: Annotated[int | None, doc("The seconds to wait, as in `Retry-After`.")] = None
