"""JSON text in any Unicode encoding, refusing what is ambiguous or cannot be stored."""

import json
import math
import re
from collections import Counter

from domain.errors import Invalid, Problem
from domain.reading.words import field_path, quoted

MAX_DEPTH = 32
_MAX_INTEGER_DIGITS = 40
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


class _Repeated(dict[str, object]):
    """An object that names a key twice. It is reported once its path is known."""

    key: str


class _Huge:
    """Stands in for an integer too long to be worth converting."""


def parse_json(data: bytes) -> object:
    value = parse_unchecked(data)
    check_value(value)
    return value


def parse_unchecked(data: bytes) -> object:
    """For a caller that gives the parts of a large document to `check_value` one by one."""
    try:
        text = data.decode(json.detect_encoding(data))
        return json.loads(text, object_pairs_hook=_object, parse_int=_integer)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise Invalid(Problem("", f"line {line} is not Unicode text; save it as UTF-8")) from None
    except json.JSONDecodeError as error:
        raise Invalid(Problem("", _syntax_error(error))) from None
    except RecursionError:
        raise Invalid(Problem("", f"nested more than {MAX_DEPTH} deep")) from None


def check_value(value: object, path: str = "") -> None:
    """Refuse what JSON can spell but a database or another parser cannot take."""
    if problem := _problem(value, 0):
        raise Invalid(problem.under(path))


def _problem(value: object, depth: int) -> Problem | None:
    # Paths are built on the way out, so that a sound document pays nothing for them.
    if isinstance(value, str):
        return Problem("", "holds NUL or a lone surrogate") if _UNSTORABLE.search(value) else None
    if isinstance(value, _Huge) or (isinstance(value, float) and not math.isfinite(value)):
        return Problem("", "must be a finite number of ordinary size")
    if isinstance(value, dict | list) and depth >= MAX_DEPTH:
        return Problem("", f"nested more than {MAX_DEPTH} deep")
    if isinstance(value, _Repeated):
        return Problem(field_path("", value.key), f"the key {quoted(value.key)} appears twice")
    if isinstance(value, dict):
        for key, item in value.items():
            if problem := _problem(key, depth) or _problem(item, depth + 1):
                return problem.under(field_path("", key))
    elif isinstance(value, list):
        for index, item in enumerate(value):
            if problem := _problem(item, depth + 1):
                return problem.under(f"[{index}]")
    return None


def _object(pairs: list[tuple[str, object]]) -> dict[str, object]:
    fields = dict(pairs)
    if len(fields) == len(pairs):
        return fields
    repeated = _Repeated(fields)
    [(repeated.key, _)] = Counter(key for key, _ in pairs).most_common(1)
    return repeated


def _integer(digits: str) -> object:
    return int(digits) if len(digits) <= _MAX_INTEGER_DIGITS else _Huge()


def _syntax_error(error: json.JSONDecodeError) -> str:
    before, after = error.doc[: error.pos].rstrip(), error.doc[error.pos :].lstrip()
    if not before and not after:
        return "empty; expected JSON"
    if "trailing comma" in error.msg or (before.endswith(",") and after[:1] in ("]", "}")):
        reason = "remove the trailing comma"
    elif not after or error.msg.startswith("Unterminated string"):
        reason = "the text is cut short"
    else:
        reason = error.msg.lower()
    return f"not valid JSON at line {error.lineno}, column {error.colno}: {reason}"
