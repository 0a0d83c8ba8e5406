"""Error messages: short, printable, and with a suggestion where there is one."""

import json
import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches

import msgspec

from domain.errors import Problem

_LONGEST_ECHO = 60
_LONGEST_LIST = 12


def printable(text: str) -> str:
    """Make a user's text safe to echo: truncate it and escape unprintable characters."""
    cut = text if len(text) <= _LONGEST_ECHO else f"{text[:_LONGEST_ECHO]}..."
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in cut)


def quoted(value: object) -> str:
    if isinstance(value, dict):
        return "an object"
    if isinstance(value, list | tuple):
        return "a list"
    if isinstance(value, str):
        return f'"{printable(value)}"'
    return printable(json.dumps(value, default=repr))


def slugify(word: str) -> str:
    """Drop capitals, accents and spaces: `Crème Brûlée` becomes `creme_brulee`."""
    letters = (x for x in unicodedata.normalize("NFKD", word) if not unicodedata.combining(x))
    return re.sub(r"\s+", "_", "".join(letters).strip().casefold())


def not_one_of(value: object, valid: Iterable[object], kind: str = "value") -> str:
    words = [str(word) for word in valid]
    unknown = f"unknown {kind} {quoted(value)}"
    if isinstance(value, str) and (near := get_close_matches(printable(value).lower(), words, 1)):
        return f'{unknown}; did you mean "{near[0]}"?'
    if 0 < len(words) <= _LONGEST_LIST:
        return f"{unknown}; expected one of {', '.join(words)}"
    return unknown


def field_path(path: str, name: str) -> str:
    return f"{path}.{printable(name)}" if path else printable(name)


def repeated_key_problem(key: str) -> Problem:
    return Problem(field_path("", key), f"the key {quoted(key)} appears twice")


def encoding_problem(error: UnicodeDecodeError, lines_before: int = 0) -> Problem:
    line = lines_before + error.object.count(b"\n", 0, error.start) + 1
    return Problem("", f"line {line} is not Unicode text; save it as UTF-8")


def syntax_problem(error: json.JSONDecodeError) -> Problem:
    """Give a syntax error's line and column, with advice for the common mistakes."""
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
    return _not_json(error.lineno, error.colno, reason)


def msgspec_syntax_problem(error: msgspec.DecodeError, data: bytes) -> Problem:
    """Turn msgspec's byte offset into a line and a column, which counts bytes."""
    found = re.fullmatch(r"JSON is malformed: (.*) \(byte (\d+)\)", str(error))
    reason, at = (found[1], int(found[2])) if found else ("the text is cut short", len(data))
    return _not_json(data.count(b"\n", 0, at) + 1, at - data.rfind(b"\n", 0, at), reason)


def msgspec_type_problem(error: msgspec.ValidationError) -> Problem:
    message, _, place = str(error).partition(" - at `$")
    return Problem(place.strip(".`"), message)


def _not_json(line: int, column: int, reason: str) -> Problem:
    return Problem("", f"not valid JSON at line {line}, column {column}: {reason}")
