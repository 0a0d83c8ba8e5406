"""What goes into the store and comes out of it. Fields are named and ordered as the columns are."""

from typing import NamedTuple

IMPORTING = "importing"
"""The status of a game whose log is still being copied in. Readers do not see it."""


class StepRow(NamedTuple):
    game_id: str
    version: int
    format: int
    at: int
    now_ms: int
    cause: str
    seat: int | None
    action: str | None
    events: str
    key_hash: bytes | None
    body_hash: bytes | None


class PackRow(NamedTuple):
    hash: str
    content: str


class GameRow(NamedTuple):
    """The columns of `games` that are fixed at creation."""

    id: str
    ruleset: str
    listed: bool
    created_at: int
    settings: str
    pack_hash: str


class GameHead(NamedTuple):
    """The columns of `games` that a step's transaction may change."""

    status: str
    next_due_at: int | None
    seats: str
    token_hashes: str


class Append(NamedTuple):
    """A step to add to the log."""

    step: StepRow
    previous_at: int
    """The time of the step that it was built on. The log must hold that very step."""
    head: GameHead | None
    """None when the step leaves the head unchanged, as most do."""


class LogState(NamedTuple):
    """A game's log at one instant, to compare a cached game with."""

    version: int
    cached_at: int | None
    """The time of the stored step at the cached version, or None if there is no such step."""
    rematch_id: str | None
    head: GameHead


class SummaryRow(NamedTuple):
    id: str
    created_at: int
    settings: str
    status: str
    seats: str
