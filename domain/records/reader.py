"""Read an export one step at a time, so that memory does not grow with the game's length."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from typing import Any, BinaryIO

import msgspec
from msgspec.structs import asdict

from domain.errors import Invalid, Problem
from domain.records.export import Export, ExportedStep
from domain.registry import ruleset_named
from domain.table import limits
from domain.table.codec import FORMAT, Codec, codec_of
from domain.table.game import Game, Step, blank
from domain.table.settings import Settings, check_metadata, check_settings
from domain.table.terms import resolve_terms
from domain.validation import not_one_of, read
from domain.validation.json_stream import JsonStream
from domain.validation.messages import field_path
from domain.values import Event

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_YEARS = range(1970, 9000)
_DIGITS_IN_A_STEP = 15
"""The clock's floating-point arithmetic is exact up to this many digits."""


class UnsupportedVersion(Invalid):
    """The export is from a newer release."""


def read_terms(file: BinaryIO) -> Game:
    """Read everything but the steps, and return the blank game."""
    export = read(_read_header(JsonStream(file)), Export, forgiving=True)
    exported = export.settings
    ruleset = ruleset_named(exported.ruleset, "settings.ruleset")
    try:
        check_metadata(exported.metadata)
        terms = resolve_terms(ruleset, exported.players, exported.options, export.content)
        fields = asdict(exported) | {"options": terms.options}
        settings = Settings(**fields, seed=export.seed, imported=True)
        check_settings(ruleset, settings)
    except Invalid as error:
        raise Invalid(*map(_with_export_path, error.problems)) from None
    return blank(ruleset, settings, terms.content)


def read_steps(file: BinaryIO, game: Game) -> Iterator[Step]:
    """Yield the steps with their types checked. `audit` checks that they make sense."""
    stream, codec = JsonStream(file, _DIGITS_IN_A_STEP), codec_of(game.ruleset)
    for name in stream.fields(""):
        _require_field(name, Export, "")
        if name != "steps":
            stream.skip(name)
            continue
        for version, path in enumerate(stream.items(name), start=1):
            with in_step(version):
                step = _read_step(stream, codec, path)
            yield step
    stream.end()


@contextmanager
def in_step(version: int) -> Iterator[None]:
    """Add the step's version to each problem, since paths count from 0 and versions from 1."""
    try:
        yield
    except Invalid as error:
        named = (Problem(each.path, f"step {version}: {each.message}") for each in error.problems)
        raise Invalid(*named) from None


def _read_header(stream: JsonStream) -> dict[str, object]:
    """Read every field but the steps."""
    fields: dict[str, object] = {}
    for name in stream.fields(""):
        if name == "steps":
            fields[name] = []
            if fields.keys() >= set(Export.__struct_fields__):
                break
            _skip_steps(stream)
            continue
        value = stream.value(field_path("", name))
        fields[name] = value if name in Export.__struct_fields__ else None
        if name == "format" and (version := read(value, int, name)) != FORMAT:
            message = f"this release reads exports of format {FORMAT}, not {version}"
            raise UnsupportedVersion(Problem(name, message))
    return fields


def _skip_steps(stream: JsonStream) -> None:
    for path in stream.items("steps"):
        for name in stream.fields(path):
            inner_path = field_path(path, name)
            for part in stream.items(inner_path) if name == "events" else [inner_path]:
                stream.skip(part)


def _read_step(stream: JsonStream, codec: Codec, path: str) -> Step:
    fields: dict[str, Any] = {}
    for name in stream.fields(path):
        _require_field(name, ExportedStep, path)
        inner_path = f"{path}.{name}"
        fields[name] = (
            [*_read_events(stream, codec, inner_path)]
            if name == "events"
            else stream.value(inner_path)
        )
    exported = read(fields, ExportedStep, path, forgiving=True)
    if exported.at.year not in _YEARS:
        raise Invalid(Problem(f"{path}.at", f"must be in the years {_YEARS[0]} to {_YEARS[-1]}"))
    at = round((exported.at - _EPOCH) / timedelta(milliseconds=1))
    action = exported.action
    if action is not None:
        action = read(action, codec.action_type, f"{path}.action", forgiving=True)
    return Step(
        exported.version,
        at,
        exported.now_ms,
        exported.cause,
        exported.seat,
        action,
        tuple(exported.events),
    )


def _read_events(stream: JsonStream, codec: Codec, path: str) -> Iterator[Event]:
    # One by one, since a fork's first step holds all the events of the game that it came from.
    size = 0
    for inner_path in stream.items(path):
        event = read(stream.value(inner_path), codec.event_type, inner_path, forgiving=True)
        size += len(msgspec.json.encode(event))
        if size > limits.MAX_STEP_BYTES:
            raise Invalid(Problem(path, f"may be {limits.MAX_STEP_BYTES:,} bytes at most"))
        yield event


def _require_field(name: str, kind: type[msgspec.Struct], path: str) -> None:
    if name not in (valid := kind.__struct_fields__):
        raise Invalid(Problem(field_path(path, name), not_one_of(name, valid, "field")))


def _with_export_path(problem: Problem) -> Problem:
    return problem if problem.path.startswith("content") else problem.under("settings")
