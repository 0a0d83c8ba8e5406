"""Read a JSON file that is too large to parse at once, one value at a time.

The standard decoder parses every key and value; this only steps over the brackets and commas of
the outer containers. The streaming libraries are not safe on untrusted input: ijson turns a lone
surrogate into `?` and takes quadratic time over a long string, and json-stream accepts missing
commas. `msgspec.Raw` holds the GIL for the whole file and does not see a repeated key.
"""

import codecs
import json
import re
from collections.abc import Iterator
from itertools import count
from typing import BinaryIO

from domain.errors import Invalid, Problem
from domain.validation.json_parser import MAX_DIGITS, TOO_DEEP, check_value, decoder
from domain.validation.messages import (
    encoding_problem,
    field_path,
    quoted,
    repeated_key_problem,
    syntax_problem,
)

WINDOW = 4 * 2**20
"""How many characters are buffered, which is the longest value that can be read."""
_MAX_FIELDS = 100
_LONGEST_LITERAL = len("-Infinity")
_SPACE = re.compile(r"[ \t\r\n]*")


class JsonStream:
    """Iterate over the outer objects and lists with `fields` and `items`; read with `value`."""

    def __init__(self, file: BinaryIO, max_digits: int = MAX_DIGITS) -> None:
        file.seek(0)
        encoding = json.detect_encoding(file.read(4))  # As `json.loads` does.
        file.seek(0)
        self._chunks = codecs.iterdecode(iter(lambda: file.read(WINDOW // 4), b""), encoding)
        self._decode = decoder(max_digits).raw_decode
        self._window = ""
        self._at = 0
        self._more = True
        self._lines_passed = self._columns_passed = 0

    def fields(self, path: str) -> Iterator[str]:
        """Yield an object's keys. Read or skip each key's value before asking for the next."""
        seen: set[str] = set()
        for _ in self._members("{", "}", "an object", path):
            if self._peek() != '"':
                raise self._expected("property name enclosed in double quotes", path)
            key = str(self.value(path))
            if key in seen:
                raise Invalid(repeated_key_problem(key).under(path))
            if len(seen) >= _MAX_FIELDS:
                raise Invalid(Problem(field_path(path, key), "is one field too many"))
            seen.add(key)
            if not self._accept(":"):
                raise self._expected("':' delimiter", path)
            yield key

    def items(self, path: str) -> Iterator[str]:
        """Yield the path of each item in a list. Read or skip each before asking for the next."""
        return (f"{path}[{index}]" for index in self._members("[", "]", "a list", path))

    def value(self, path: str) -> object:
        """Read the next value, with the same checks as `parse_json`."""
        value = self.skip(path)
        check_value(value, path)
        return value

    def skip(self, path: str) -> object:
        """Pass over the next value, checking only its syntax."""
        self._peek()
        try:
            value, self._at = self._decode(self._window, self._at)
        except RecursionError:
            raise Invalid(TOO_DEEP.under(path)) from None
        except json.JSONDecodeError as error:
            at_window_end = error.pos + _LONGEST_LITERAL >= len(self._window)
            if self._more and (at_window_end or error.msg.startswith("Unterminated")):
                raise Invalid(Problem(path, f"is longer than {WINDOW:,} characters")) from None
            raise self._syntax_error(error, path) from None
        return value

    def end(self) -> None:
        """Check that nothing follows the document."""
        if self._peek():
            raise self._syntax_error(json.JSONDecodeError("Extra data", self._window, self._at), "")

    def _members(self, opening: str, closing: str, kind: str, path: str) -> Iterator[int]:
        if not self._accept(opening):
            raise Invalid(Problem(path, f"expected {kind}, not {quoted(self.value(path))}"))
        if self._accept(closing):
            return
        for index in count():
            yield index
            if self._accept(closing):
                return
            if not self._accept(","):
                raise self._expected("',' delimiter", path)
            if self._peek() == closing:
                raise self._expected("value", path)

    def _accept(self, character: str) -> bool:
        found = self._peek() == character
        self._at += found
        return found

    def _peek(self) -> str:
        """Skip whitespace, fill the window and return the next character, or "" at the end."""
        while True:
            self._at = _SPACE.match(self._window, self._at).end()  # type: ignore[union-attr]
            if not self._more or len(self._window) - self._at >= WINDOW:
                return self._window[self._at : self._at + 1]
            self._refill()

    def _refill(self) -> None:
        passed, ahead = self._window[: self._at], self._window[self._at :]
        if lines := passed.count("\n"):
            self._lines_passed += lines
            self._columns_passed = 0
        self._columns_passed += len(passed) - passed.rfind("\n") - 1
        try:
            chunk = next(self._chunks, "")
        except UnicodeDecodeError as error:
            raise Invalid(encoding_problem(error, self._lines_passed + ahead.count("\n"))) from None
        self._window, self._at, self._more = ahead + chunk, 0, bool(chunk)

    def _expected(self, what: str, path: str) -> Invalid:
        error = json.JSONDecodeError(f"Expecting {what}", self._window, self._at)
        return self._syntax_error(error, path)

    def _syntax_error(self, error: json.JSONDecodeError, path: str) -> Invalid:
        return Invalid(syntax_problem(error, self._lines_passed, self._columns_passed).under(path))
