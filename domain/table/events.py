"""The events that every game has."""

from typing import Generic, TypeVar

from domain.values import Event, Result, Seat

R = TypeVar("R", bound=Result)


class GameCreated(Event, frozen=True):
    """The lobby opened."""


class GameForked(Event, frozen=True):
    """The events before this one retell another game, up to the position that play resumes from."""

    now_ms: int
    play_steps: int


class SeatTaken(Event, frozen=True):
    """A person or a bot sat down in the lobby."""

    seat: Seat
    name: str
    bot: str | None


class SeatFreed(Event, frozen=True):
    """A seat in the lobby is free again."""

    seat: Seat


class SeatHandedOver(Event, frozen=True):
    """A seat passed to a bot or, where `bot` is null, to a person with new tokens."""

    seat: Seat
    name: str
    bot: str | None


class SeatResigned(Event, frozen=True):
    """A seat gave up, and the standard bot plays it from here."""

    seat: Seat


class GameStarted(Event, frozen=True):
    """The last seat was filled and the clock started."""


class GameEnded(Event, Generic[R], frozen=True, tag="game_ended"):
    """The game is over."""

    result: R


class Said(Event, frozen=True):
    """A seat spoke, or sang."""

    seat: Seat
    text: str
    sung: bool


class GamePaused(Event, frozen=True):
    """The clock stopped. `seat` is null when a seat's timeouts stopped it."""

    seat: Seat | None


class GameResumed(Event, frozen=True):
    """The clock runs again."""

    seat: Seat


class TurnTimedOut(Event, frozen=True):
    """A seat let `turn_seconds` pass, so the standard bot makes this move for it."""

    seat: Seat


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
    | SeatTaken
    | SeatFreed
    | SeatHandedOver
    | SeatResigned
    | GameStarted
    | Said
    | GamePaused
    | GameResumed
    | TurnTimedOut
    | SeatBusy
    | SeatRested
    | SeatsWoken
    | TimeMoved
    | PaceCleared
)
"""Every table event but `GameEnded`, whose type depends on the ruleset's result."""

TableEvent = PlainTableEvent | GameEnded[Result]
