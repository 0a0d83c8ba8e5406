"""The events that every game has."""

from typing import Annotated, Generic, Literal, TypeVar

from msgspec import Meta

from domain.values import Event, ForfeitCause, Result, Seat

R = TypeVar("R", bound=Result)

PauseCause = Literal["away", "offline"]


class GameCreated(Event, frozen=True, omit_defaults=True):
    """The lobby opened."""

    host: Annotated[str | None, Meta(description="The id of the player who opened it.")] = None


class GameForked(Event, frozen=True):
    """The events before this one retell another game, up to the position that play resumes from."""

    now_ms: int
    play_steps: int


class SeatReserved(Event, frozen=True):
    """A seat in the lobby is held for an invited player."""

    seat: Seat
    player: Annotated[str | None, Meta(description="Their id. Null once erased, and in an import.")]


class SeatTaken(Event, frozen=True, omit_defaults=True):
    """A person or a bot sat down in the lobby."""

    seat: Seat
    name: str
    bot: str | None
    player: Annotated[str | None, Meta(description="Their id, if they are a player.")] = None


class SeatFreed(Event, frozen=True):
    """A seat in the lobby is free again: its occupant left, or its invitation was declined."""

    seat: Seat


class SeatHandedOver(Event, frozen=True):
    """A seat passed to a bot or, where `bot` is null, to a person with new tokens."""

    seat: Seat
    name: str
    bot: str | None


class SeatResigned(Event, frozen=True, omit_defaults=True):
    """A seat is forfeited, and the standard bot plays it from here."""

    seat: Seat
    cause: Annotated[
        ForfeitCause | None, Meta(description="Why. Absent in steps that release 0.1.0 wrote.")
    ] = None


class StandInCalled(Event, frozen=True):
    """A seat is away, and the standard bot plays it until its owner returns."""

    seat: Seat
    by: Annotated[
        Seat | None, Meta(description="The seat that asked; null for the operator or a timeout.")
    ]
    timed_out: Annotated[bool, Meta(description="Whether the seat ran out of time.")]


class SeatReturned(Event, frozen=True):
    """A person took their seat back from its stand-in."""

    seat: Seat


class GameStarted(Event, frozen=True):
    """The last seat was filled and the clock started."""


class GameEnded(Event, Generic[R], frozen=True, tag="game_ended"):
    """The game is over."""

    result: R


class Said(Event, frozen=True, omit_defaults=True):
    """A seat spoke, or sang."""

    seat: Seat
    text: str
    sung: bool
    removed: Annotated[bool, Meta(description="Present once the text has been erased.")] = False


class GamePaused(Event, frozen=True, omit_defaults=True):
    """The clock stopped. `seat` is null when the table stopped it."""

    seat: Seat | None
    cause: Annotated[
        PauseCause | None,
        Meta(description="Present if the game paused because every person is away, or offline."),
    ] = None


class GameResumed(Event, frozen=True):
    """The clock runs again."""

    seat: Seat


class TurnTimedOut(Event, frozen=True):
    """A seat ran out of time, so the standard bot makes this move for it."""

    seat: Seat


class OutageRefunded(Event, frozen=True):
    """No server ran for a while, so the seats that the game waits for get that time back."""

    start_ms: Annotated[int, Meta(ge=0, description="When it began, in milliseconds since 1970.")]
    end_ms: Annotated[int, Meta(ge=0, description="When it ended, in milliseconds since 1970.")]


class SeatBusy(Event, frozen=True):
    """A seat that keeps pace has acted, and comes free at this game time."""

    seat: Seat
    until_ms: int


class SeatRested(Event, frozen=True):
    """A seat waits: under the stepped clock until time moves, else until something happens."""

    seat: Seat


class SeatsWoken(Event, frozen=True):
    """Something happened, so resting bots look again."""


class TimeMoved(Event, frozen=True):
    """The stepped clock jumped, which wakes resting seats."""

    now_ms: int


class PaceCleared(Event, frozen=True):
    """The day or shift is over, so no seat is busy or resting."""


PlainTableEvent = (
    GameCreated
    | GameForked
    | SeatReserved
    | SeatTaken
    | SeatFreed
    | SeatHandedOver
    | SeatResigned
    | StandInCalled
    | SeatReturned
    | GameStarted
    | Said
    | GamePaused
    | GameResumed
    | TurnTimedOut
    | OutageRefunded
    | SeatBusy
    | SeatRested
    | SeatsWoken
    | TimeMoved
    | PaceCleared
)
"""Every table event but `GameEnded`, whose type depends on the ruleset's result."""

TableEvent = PlainTableEvent | GameEnded[Result]
