"""The settings that are fixed when a game is created."""

from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta

from domain.errors import Invalid, Problem
from domain.values import Form

MAX_METADATA_BYTES = 4096
MAX_NAME_LENGTH = 100

Seed = int | Annotated[str, Meta(max_length=256)]


class ClockSettings(Form, frozen=True):
    """How game time moves."""

    mode: Annotated[
        Literal["real", "stepped"],
        Meta(description="`stepped` stands still while any seat is free: for bots and tests."),
    ] = "real"
    speed: Annotated[
        float, Meta(ge=0.25, le=100, description="Game time per unit of wall time.")
    ] = 1.0
    pace_ms: Annotated[
        int, Meta(ge=1, le=3_600_000, description="Game time between one paced seat's actions.")
    ] = 1000
    turn_seconds: (
        Annotated[
            float,
            Meta(gt=0, le=31_536_000, description="Wall time before a bot moves for a slow seat."),
        ]
        | None
    ) = None


class Origin(Form, frozen=True):
    """The position that a game was forked from."""

    id: Annotated[str, Meta(max_length=64)]
    version: Annotated[int, Meta(ge=1, lt=2**31)]


class Settings(Form, frozen=True, kw_only=True):
    """A game's settings. Its content pack is stored separately."""

    ruleset: str
    players: int
    options: Any
    """An instance of the ruleset's options type, with defaults filled in."""
    clock: ClockSettings = ClockSettings()
    seed: int | str
    seeded: bool = False
    """Whether anybody may know the seed, or the hands, before the end."""
    listed: bool = False
    open: bool = False
    metadata: Any = None
    forked_from: Origin | None = None
    imported: bool = False


def check_metadata(metadata: object) -> None:
    if len(msgspec.json.encode(metadata)) > MAX_METADATA_BYTES:
        raise Invalid(Problem("metadata", f"may be {MAX_METADATA_BYTES} bytes of JSON at most"))
