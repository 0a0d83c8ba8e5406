"""Reading an export, a step at a time, so that memory does not grow with the game's length."""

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
from domain.table.settings import Settings, check_metadata
from domain.table.terms import resolve_terms
from domain.validation import not_one_of, read
from domain.validation.cursor import Cursor
from domain.validation.words import field_path
from domain.values import Event

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_YEARS = range(1970, 9000)
_DIGITS_IN_A_STEP = 15
"""The clock's arithmetic is exact up to here."""


class UnsupportedVersion(Invalid):
    """The export is from a newer release."""


def read_terms(file: BinaryIO) -> Game:
    """The exported game before its first step."""
    export = read(_heading(Cursor(file)), Export, forgiving=True)
    told = export.settings
    ruleset = ruleset_named(told.ruleset, "settings.ruleset")
    try:
        check_metadata(told.metadata)
        terms = resolve_terms(ruleset, told.players, told.options, export.content)
    except Invalid as error:
        raise Invalid(*map(_in_the_export, error.problems)) from None
    settled = asdict(told) | {"options": terms.options}
    return blank(ruleset, Settings(**settled, seed=export.seed, imported=True), terms.content)


def read_steps(file: BinaryIO, game: Game) -> Iterator[Step]:
    """Well formed, but not yet known to make sense."""
    cursor, codec = Cursor(file, _DIGITS_IN_A_STEP), codec_of(game.ruleset)
    for name in cursor.fields(""):
        _require_field(name, Export, "")
        if name != "steps":
            cursor.skip(name)
            continue
        for version, path in enumerate(cursor.items(name), start=1):
            with in_step(version):
                step = _step(cursor, codec, path)
            yield step
    cursor.end()


@contextmanager
def in_step(version: int) -> Iterator[None]:
    """Paths count from 0 and versions from 1, so a problem gives both."""
    try:
        yield
    except Invalid as error:
        named = (Problem(each.path, f"step {version}: {each.message}") for each in error.problems)
        raise Invalid(*named) from None


def _heading(cursor: Cursor) -> dict[str, object]:
    """Every field, with the steps left out."""
    fields: dict[str, object] = {}
    for name in cursor.fields(""):
        if name == "steps":
            fields[name] = []
            if fields.keys() >= set(Export.__struct_fields__):
                break
            _skip_steps(cursor)
            continue
        value = cursor.value(field_path("", name))
        fields[name] = value if name in Export.__struct_fields__ else None
        if name == "format" and (version := read(value, int, name)) != FORMAT:
            message = f"this release reads exports of format {FORMAT}, not {version}"
            raise UnsupportedVersion(Problem(name, message))
    return fields


def _skip_steps(cursor: Cursor) -> None:
    for path in cursor.items("steps"):
        for name in cursor.fields(path):
            place = field_path(path, name)
            for part in cursor.items(place) if name == "events" else [place]:
                cursor.skip(part)


def _step(cursor: Cursor, codec: Codec, path: str) -> Step:
    fields: dict[str, Any] = {}
    for name in cursor.fields(path):
        _require_field(name, ExportedStep, path)
        place = f"{path}.{name}"
        fields[name] = [*_events(cursor, codec, place)] if name == "events" else cursor.value(place)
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


def _events(cursor: Cursor, codec: Codec, path: str) -> Iterator[Event]:
    # One by one, since a fork's first step holds all the events of the game that it came from.
    size = 0
    for place in cursor.items(path):
        event = read(cursor.value(place), codec.event_type, place, forgiving=True)
        size += len(msgspec.json.encode(event))
        if size > limits.MAX_STEP_BYTES:
            raise Invalid(Problem(path, f"may be {limits.MAX_STEP_BYTES:,} bytes at most"))
        yield event


def _require_field(name: str, kind: type[msgspec.Struct], path: str) -> None:
    if name not in (valid := kind.__struct_fields__):
        raise Invalid(Problem(field_path(path, name), not_one_of(name, valid, "field")))


def _in_the_export(problem: Problem) -> Problem:
    return problem if problem.path.startswith("content") else problem.under("settings")
