"""The JSON-shaped values that `Client` and `Table` return, which match the HTTP API's.

A newer server may add fields. Views, actions and events differ by ruleset: `/docs` has them all.
"""

from collections.abc import Callable
from random import Random
from typing import Any, Literal, NamedTuple, TypedDict

__all__ = [
    "Acted",
    "Action",
    "Bot",
    "Clock",
    "Created",
    "Event",
    "Forfeit",
    "ForfeitCause",
    "Frame",
    "Imported",
    "Joined",
    "Json",
    "Listing",
    "Occupant",
    "Problem",
    "Result",
    "Ruleset",
    "Snapshot",
    "Status",
    "Step",
    "Steps",
    "View",
]

Json = dict[str, Any]
View = Json
Action = Json
Event = Json

Bot = Callable[[View, list[Action], Random], Action]
"""`choose(view, legal_actions, rng) -> action`."""

Status = Literal["lobby", "playing", "finished"]
ForfeitCause = Literal["resigned", "timeout", "removed"]


class Forfeit(TypedDict):
    seat: int
    cause: ForfeitCause


class Result(TypedDict):
    """A ruleset may add fields, such as `rating`."""

    reason: str
    winners: list[int]
    scores: list[int]
    forfeits: list[Forfeit]


class Problem(TypedDict):
    path: str
    message: str


class Ruleset(TypedDict):
    id: str
    name: str
    min_players: int
    max_players: int
    real_time: bool
    cooperative: bool
    bots: list[str]


class Occupant(TypedDict):
    seat: int
    name: str
    bot: str | None
    resigned: bool
    away: bool
    forfeit: ForfeitCause | None


class Clock(TypedDict):
    mode: Literal["real", "stepped"]
    speed: float
    pace_ms: int
    turn_seconds: float | None
    stand_in_seconds: float | None
    bank_seconds: float | None
    increment_seconds: float
    on_timeout: Literal["move", "stand_in", "forfeit"]
    lobby_seconds: float | None
    auto_pause: bool
    now_ms: int
    paused: bool
    busy_until_ms: list[int]
    resting: list[bool]
    waiting_since: list[str | None]
    remaining_ms: list[int] | None


class Snapshot(TypedDict):
    id: str
    ruleset: str
    status: Status
    version: int
    players: int
    seeded: bool
    listed: bool
    open: bool
    imported: bool
    rated: bool
    league: str | None
    forked_from: Json | None
    rematch_id: str | None
    metadata: Any
    options: Json
    seats: list[Occupant]
    you: int | None
    waiting_for: list[int]
    server_time: str
    deadline: str | None
    clock: Clock
    view: View | None
    legal_actions: list[Action]
    result: Result | None


class Step(TypedDict):
    version: int
    at: str
    now_ms: int
    seat: int | None
    events: list[Event]


class Steps(TypedDict):
    steps: list[Step]
    more: bool


class Listing(TypedDict):
    games: list[Json]
    next_cursor: str | None


class Created(TypedDict):
    id: str
    host_token: str
    invite_code: str
    invite_url: str
    game: Snapshot


class Joined(TypedDict):
    seat: int
    token: str
    watch_token: str
    game: Snapshot


class Imported(TypedDict):
    id: str
    game: Snapshot


class Acted(TypedDict):
    version: int
    events: list[Event]
    game: Snapshot


class Frame(NamedTuple):
    """From a game's stream: `data` is a `Step` if `event` is "step", a `Snapshot` if "snapshot"."""

    event: str
    data: Any
