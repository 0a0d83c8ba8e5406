"""The bodies of requests and answers. What depends on the ruleset is typed in `api.openapi`."""

from typing import Annotated, Any, Generic, NewType, TypeVar

from msgspec import Meta, Struct

from domain.errors import Problem
from domain.ruleset import AnyRuleset
from domain.table.bots import BOTS, BotName
from domain.table.game import Occupant, Status
from domain.table.settings import MAX_NAME_LENGTH, ClockSettings, Seed
from domain.table.snapshot import ShownStep, Snapshot, Time
from domain.values import Form, Seat, Value

A = TypeVar("A")

MAX_VERSION = 2**31 - 1

Version = Annotated[int, Meta(ge=0, le=MAX_VERSION)]
Name = Annotated[str, Meta(min_length=1, max_length=MAX_NAME_LENGTH, examples=["Mary"])]
Bots = Annotated[tuple[BotName, ...], Meta(description="They take the last seats.")]

Content = NewType("Content", Struct)
"""A content pack of any ruleset."""
ContentSchema = NewType("ContentSchema", dict[str, Any])


class NewGame(Form, frozen=True):
    """A game to create."""

    ruleset: str
    players: int
    options: dict[str, Any] | None = None
    bots: Bots = ()
    clock: ClockSettings = ClockSettings()
    listed: Annotated[bool, Meta(description="Whether `GET /v1/games` shows it.")] = False
    open: Annotated[bool, Meta(description="Whether anybody may join without the code.")] = False
    seed: Seed | None = None
    content: dict[str, Any] | None = None
    metadata: Annotated[Any, Meta(description="The creator's own JSON, up to 4 KiB.")] = None


class Created(Value, frozen=True):
    """A new game, with what its creator alone is told."""

    id: str
    host_token: str
    invite_code: str
    invite_url: str
    game: Snapshot


class GameSummary(Value, frozen=True):
    """A listed game."""

    id: str
    ruleset: str
    status: Status
    players: int
    seats: list[Occupant]
    open: bool
    options: dict[str, Any]
    metadata: Any
    created_at: Time


class GameList(Value, frozen=True):
    """One page of listed games, newest first."""

    games: list[GameSummary]
    next_cursor: str | None


class NewSeat(Form, frozen=True):
    """Who takes a seat: a person with the invite code, or a bot that the host names."""

    name: Name | None = None
    invite_code: Annotated[str, Meta(max_length=256)] | None = None
    seat: Seat | None = None
    bot: BotName | None = None


class NewTokens(Form, frozen=True):
    """Who gets a seat's new tokens. Without a name, the seat keeps the one it has."""

    name: Name | None = None


class Seated(Value, frozen=True):
    """A seat and its tokens, which are null for a bot."""

    seat: int
    token: str | None
    watch_token: str | None
    game: Snapshot


class Imported(Value, frozen=True):
    """An export that is now a finished game on this server."""

    id: str
    game: Snapshot


class NewFork(Form, frozen=True):
    """The position to play on from."""

    version: Annotated[int, Meta(ge=1, le=MAX_VERSION, examples=[12])]
    bots: Bots = ()


class NewRematch(Form, frozen=True):
    """A rematch has the old game's terms, so there is nothing to say."""


class Rematched(Value, frozen=True, omit_defaults=True):
    """A seat in the rematch. Only the first to ask is told what a creator is."""

    seat: int
    token: str
    watch_token: str
    game: Snapshot
    host_token: str | None = None
    invite_code: str | None = None
    invite_url: str | None = None


class NewAction(Form, Generic[A], frozen=True):
    """An action, and optionally the version that it was chosen at."""

    action: A
    expected_version: Version | None = None


class Acted(Value, frozen=True):
    """An action's step, which is durable, and the game as of that step."""

    version: int
    events: list[Any]
    game: Snapshot


class StepList(Value, frozen=True):
    """One page of a game's steps, in order."""

    steps: list[ShownStep]
    more: bool


class RulesetSummary(Value, frozen=True):
    """A game that the server referees."""

    id: str
    name: str
    min_players: int
    max_players: int
    real_time: bool
    cooperative: bool
    bots: tuple[BotName, ...]

    @classmethod
    def of(cls, x: AnyRuleset) -> "RulesetSummary":
        return cls(x.id, x.name, x.min_players, x.max_players, x.real_time, x.cooperative, BOTS)


class RulesetList(Value, frozen=True):
    """Every game that the server referees."""

    rulesets: list[RulesetSummary]


class Health(Value, frozen=True):
    """All is well."""

    status: str


class ProblemDetails(Value, frozen=True, omit_defaults=True):
    """An error, as RFC 9457 has it. `code` is stable, and `detail` says what to do instead."""

    type: str
    title: str
    status: int
    code: str
    detail: str
    errors: tuple[Problem, ...] = ()
