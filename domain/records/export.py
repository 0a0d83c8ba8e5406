"""The export format and its writer."""

from collections.abc import Iterable
from typing import Annotated, Any

import msgspec
from msgspec import Meta
from msgspec.structs import asdict

from domain.table.codec import FORMAT
from domain.table.game import Cause, Game, Step
from domain.table.settings import ClockSettings, Origin, Seed
from domain.table.snapshot import Time, to_datetime
from domain.values import Form, Seat

ENDING = b"\n]}\n"

_encode = msgspec.json.Encoder().encode


class ExportedSettings(Form, frozen=True, kw_only=True):
    """The terms that a game was played on."""

    ruleset: str
    players: int
    options: dict[str, Any]
    clock: ClockSettings = ClockSettings()
    seeded: bool = False
    metadata: Any = None
    forked_from: Origin | None = None


class ExportedStep(Form, frozen=True, kw_only=True):
    """A step with nothing withheld."""

    version: int
    at: Time
    now_ms: Annotated[int, Meta(ge=0, description="The game time after the step.")]
    cause: Cause
    seat: Seat | None = None
    action: Any = None
    events: list[Any]


class Export(Form, frozen=True):
    """A finished game, whole. It holds no tokens."""

    format: Annotated[int, Meta(description="The version of this format.")]
    settings: ExportedSettings
    seed: Seed
    content: dict[str, Any]
    steps: list[ExportedStep]


def beginning(game: Game) -> bytes:
    """Encode an export up to its first step. `lines` of all the steps and `ENDING` follow."""
    settings = asdict(game.settings)
    kept = ExportedSettings(**{name: settings[name] for name in ExportedSettings.__struct_fields__})
    return _encode(Export(FORMAT, kept, game.settings.seed, game.terms.content, [])).rstrip(b"]}")


def lines(steps: Iterable[Step]) -> bytes:
    """Encode one step per line, which suits `grep` and `diff`."""
    return b"".join((b"\n" if each.version == 1 else b",\n") + _encode_step(each) for each in steps)


def _encode_step(step: Step) -> bytes:
    fields: dict[str, Any] = asdict(step) | {"at": to_datetime(step.at)}
    return _encode(ExportedStep(**fields))
