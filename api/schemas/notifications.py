"""What a player is told about their games."""

from typing import Annotated

from msgspec import Meta

from api.schemas import fields
from domain.table.snapshot import Time
from domain.values import Result, Seat, Value


class _Notification(Value, frozen=True, tag_field="type"):
    id: Annotated[str, Meta(description="Unique, and also the cursor just after it.")]
    at: Annotated[Time, Meta(description="The time of its step.")]
    player: Annotated[str, Meta(description="The id of the player whom it concerns.")]
    game_id: fields.GameId
    ruleset: fields.RulesetName
    seat: Seat
    version: Annotated[int, Meta(description="The version of the step that caused it.")]


class InvitedNotification(_Notification, frozen=True, tag="invited"):
    """A seat is reserved for the player, by a new game or a rematch."""


class GameStartedNotification(_Notification, frozen=True, tag="game_started"):
    """Play has begun in a game where the player sits."""


class TurnStartedNotification(_Notification, frozen=True, tag="turn_started"):
    """The game has come to wait for the player's seat, outside a running day or shift."""

    deadline: Annotated[Time | None, Meta(description="When the game's next timer fires, or null.")]


class GameFinishedNotification(_Notification, frozen=True, tag="game_finished"):
    """A game where the player sits, or was invited to, has ended."""

    result: Annotated[
        Result, Meta(description="As in the snapshot, with the ruleset's own fields.")
    ]


Notification = (
    InvitedNotification
    | GameStartedNotification
    | TurnStartedNotification
    | GameFinishedNotification
)


class NotificationList(Value, frozen=True):
    """One page of notifications, oldest first."""

    notifications: Annotated[list[Notification], Meta(description="At most `limit` of them.")]
    next_cursor: Annotated[str, Meta(description="Send it as `after` to read on. Never null.")]
