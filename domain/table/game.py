"""A game's state at one version, and the steps that change it."""

from typing import Any, Literal

from domain.ruleset import AnyRuleset, Terms
from domain.table.settings import Settings
from domain.table.time.clock import Clock
from domain.table.time.pace import Pace
from domain.table.time.turn_timer import TurnTimer
from domain.values import Action, Event, Result, Value

Status = Literal["lobby", "playing", "finished"]

Cause = Literal["table", "chat", "move", "timeout", "timer"]
"""Why a step happened. The last three are play steps; a `chat` step only adds a message."""


class Occupant(Value, frozen=True):
    """Who sits in a seat."""

    seat: int
    name: str
    bot: str | None
    resigned: bool = False


class Game(Value, frozen=True, kw_only=True):
    ruleset: AnyRuleset
    settings: Settings
    terms: Terms[Any, Any]

    version: int = 0
    at: int = 0
    """Wall time of the last step, in milliseconds since 1970."""
    now: int = 0
    """Game time of the last step."""
    status: Status = "lobby"
    seats: tuple[Occupant | None, ...]
    dealt: bool = False
    """Whether `state` has been set up. A fork's is set up by its first step."""
    started: bool = False
    state: Any
    result: Result | None = None

    clock: Clock
    pace: Pace
    turn_timer: TurnTimer

    play_steps: int = 0
    play_bytes: int = 0
    last_change: int = 0
    """The version of the last step other than chat."""
    sayings: tuple[int, ...]
    """The number of chat messages sent, by seat."""
    pauses: tuple[int, ...]
    reseatings: int = 0

    @property
    def stepped(self) -> bool:
        return self.settings.clock.mode == "stepped"

    @property
    def in_play(self) -> bool:
        return self.status == "playing" and not self.clock.paused

    @property
    def resigned(self) -> frozenset[int]:
        return frozenset(each.seat for each in self.seats if each and each.resigned)

    def bot_in(self, seat: int) -> str | None:
        occupant = self.seats[seat]
        return occupant.bot if occupant else None

    def time_at(self, at: int) -> int:
        """Convert wall time to game time, no earlier than the last step's."""
        if self.stepped or not self.in_play:
            return self.now
        return max(self.now, self.clock.time_at(at))


class Step(Value, frozen=True):
    """One entry in a game's log."""

    version: int
    at: int
    now_ms: int
    cause: Cause
    seat: int | None
    action: Action | None
    events: tuple[Event, ...]


class Change(Value, frozen=True):
    """A step and the game that it leads to."""

    step: Step
    game: Game


def blank(ruleset: AnyRuleset, settings: Settings, content: object) -> Game:
    """Build a game as it is before its first step."""
    players = settings.players
    terms: Terms[Any, Any] = Terms(players, settings.options, content)
    return Game(
        ruleset=ruleset,
        settings=settings,
        terms=terms,
        seats=(None,) * players,
        state=ruleset.opening(terms),
        clock=Clock(settings.clock.speed),
        pace=Pace.fresh(players),
        turn_timer=TurnTimer.fresh(players),
        sayings=(0,) * players,
        pauses=(0,) * players,
    )
