"""JSON text in any Unicode encoding, refusing what is ambiguous or cannot be stored."""

import json
import math
import re
from collections import Counter
from functools import cache

from domain.errors import Invalid, Problem
from domain.validation.words import field_path, quoted

MAX_DEPTH = 32
MAX_DIGITS = 40
TOO_DEEP = Problem("", f"nested more than {MAX_DEPTH} deep")
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


class _Repeated(dict[str, object]):
    """An object that names a key twice. It is reported once its path is known."""

    key: str


class _Huge:
    """Stands in for an integer too long to be worth converting."""


def parse_json(data: bytes) -> object:
    try:
        value = parser(MAX_DIGITS).decode(data.decode(json.detect_encoding(data)))
    except UnicodeDecodeError as error:
        raise Invalid(not_unicode(error)) from None
    except json.JSONDecodeError as error:
        raise Invalid(syntax_error(error)) from None
    except RecursionError:
        raise Invalid(TOO_DEEP) from None
    check_value(value)
    return value


@cache
def parser(max_digits: int) -> json.JSONDecoder:
    """What it makes is for `check_value`."""
    return json.JSONDecoder(
        object_pairs_hook=_object,
        parse_int=lambda digits: int(digits) if len(digits) <= max_digits else _Huge(),
    )


def check_value(value: object, path: str = "") -> None:
    """Refuse what JSON can spell but a database or another parser cannot take."""
    if problem := _problem(value, 0):
        raise Invalid(problem.under(path))


def repeated(key: str) -> Problem:
    return Problem(field_path("", key), f"the key {quoted(key)} appears twice")


def not_unicode(error: UnicodeDecodeError, lines_before: int = 0) -> Problem:
    line = lines_before + error.object.count(b"\n", 0, error.start) + 1
    return Problem("", f"line {line} is not Unicode text; save it as UTF-8")


def syntax_error(
    error: json.JSONDecodeError, lines_before: int = 0, columns_before: int = 0
) -> Problem:
    before, after = error.doc[: error.pos].rstrip(), error.doc[error.pos :].lstrip()
    if not before and not after:
        return Problem("", "empty; expected JSON")
    if before.endswith(",") and after[:1] in ("]", "}"):
        # Before 3.13, Python points at the bracket, which may be lines below the comma.
        error = json.JSONDecodeError("trailing comma", error.doc, len(before) - 1)
    if "trailing comma" in error.msg:
        reason = "remove the trailing comma"
    elif error.msg == "Extra data":
        reason = "there is more text after the end"
    elif after.startswith(("//", "/*", "#")):
        reason = "remove the comment"
    elif after.startswith("```"):
        reason = "remove the code fence"
    elif after.startswith(tuple("'\u2018\u2019\u201c\u201d")):
        reason = 'use straight double quotes (")'
    elif error.msg.startswith("Unterminated") or (before and not re.search(r"[\]}]", after)):
        reason = "the text is cut short"
    else:
        reason = error.msg.lower().removesuffix(" at")
    line = lines_before + error.lineno
    column = error.colno + (columns_before if error.lineno == 1 else 0)
    return Problem("", f"not valid JSON at line {line}, column {column}: {reason}")


def _problem(value: object, depth: int) -> Problem | None:
    # Paths are built on the way out, so that a sound document pays nothing for them.
    if isinstance(value, str):
        return Problem("", "holds NUL or a lone surrogate") if _UNSTORABLE.search(value) else None
    if isinstance(value, _Huge) or (isinstance(value, float) and not math.isfinite(value)):
        return Problem("", "must be a finite number of ordinary size")
    if isinstance(value, dict | list) and depth >= MAX_DEPTH:
        return TOO_DEEP
    if isinstance(value, _Repeated):
        return repeated(value.key)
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
    marked = _Repeated(fields)
    [(marked.key, _)] = Counter(key for key, _ in pairs).most_common(1)
    return marked
