"""Wording for problems: short, printable, and with the nearest valid word."""

import json
import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches

_LONGEST_ECHO = 60
_LONGEST_LIST = 12


def printable(text: str) -> str:
    """Somebody's text, fit to be echoed: cut short, with no lone surrogate or control character."""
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


def plainly(word: str) -> str:
    """A word without its capitals, accents and spaces: `Crème Brûlée` is `creme_brulee`."""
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
