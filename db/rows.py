"""What goes into the store and comes out of it. Fields are named and ordered as the columns are."""

from typing import NamedTuple

IMPORTING = "importing"
"""The status of a game whose log is still being copied in. To readers it does not exist."""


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


class Head(NamedTuple):
    status: str
    next_due_at: int | None
    seats: str
    token_hashes: str


class Append(NamedTuple):
    step: StepRow
    head: Head | None
    """None when the step leaves it as it was, as most do."""


class Pack(NamedTuple):
    hash: str
    content: str


class Charter(NamedTuple):
    """What a game is given at its creation."""

    id: str
    ruleset: str
    listed: bool
    created_at: int
    settings: str
    pack_hash: str


class Standing(NamedTuple):
    """A game's last version with its head, as of one instant."""

    version: int
    rematch_id: str | None
    head: Head


class Listing(NamedTuple):
    id: str
    created_at: int
    settings: str
    status: str
    seats: str
