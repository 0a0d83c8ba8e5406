"""JSON too large to parse at once, read a part at a time through a window of bounded size."""

import codecs
import json
import re
from collections.abc import Iterator
from itertools import count
from typing import BinaryIO

from domain.errors import Invalid, Problem
from domain.validation import text
from domain.validation.words import field_path, quoted

WINDOW = 4 * 2**20
"""In characters: the longest value that can be read whole."""
_MAX_FIELDS = 100
_LONGEST_WORD = len("-Infinity")
_SPACE = re.compile(r"[ \t\r\n]*")


class Cursor:
    """The caller walks the outer objects and lists, and takes each value inside them whole."""

    def __init__(self, file: BinaryIO, max_digits: int = text.MAX_DIGITS) -> None:
        file.seek(0)
        self._decoder = codecs.getincrementaldecoder(json.detect_encoding(file.read(4)))()
        file.seek(0)
        self._file = file
        self._parse = text.parser(max_digits).raw_decode
        self._window = ""
        self._at = 0
        self._more = True
        self._lines_passed = self._columns_passed = 0

    def fields(self, path: str) -> Iterator[str]:
        """An object's keys. The caller reads the value of each before asking for the next."""
        seen: set[str] = set()
        for _ in self._members("{}", "an object", path):
            if self._next() != '"':
                raise self._expected("property name enclosed in double quotes", path)
            key = str(self.value(path))
            if key in seen:
                raise Invalid(text.repeated(key).under(path))
            if len(seen) >= _MAX_FIELDS:
                raise Invalid(Problem(field_path(path, key), "is one field too many"))
            seen.add(key)
            if not self._takes(":"):
                raise self._expected("':' delimiter", path)
            yield key

    def items(self, path: str) -> Iterator[str]:
        """The paths of a list's items. The caller reads each before asking for the next."""
        return (f"{path}[{index}]" for index in self._members("[]", "a list", path))

    def value(self, path: str) -> object:
        value = self.skip(path)
        text.check_value(value, path)
        return value

    def skip(self, path: str) -> object:
        """Pass over a value, minding only its syntax."""
        self._next()
        try:
            value, self._at = self._parse(self._window, self._at)
        except RecursionError:
            raise Invalid(text.TOO_DEEP.under(path)) from None
        except json.JSONDecodeError as error:
            at_the_edge = error.pos + _LONGEST_WORD >= len(self._window)
            if self._more and (at_the_edge or error.msg.startswith("Unterminated")):
                raise Invalid(Problem(path, f"is longer than {WINDOW:,} characters")) from None
            raise self._syntax_error(error, path) from None
        return value

    def end(self) -> None:
        if self._next():
            raise self._syntax_error(json.JSONDecodeError("Extra data", self._window, self._at), "")

    def _members(self, brackets: str, kind: str, path: str) -> Iterator[int]:
        opening, closing = brackets[0], brackets[1]
        if not self._takes(opening):
            raise Invalid(Problem(path, f"expected {kind}, not {quoted(self.value(path))}"))
        if self._takes(closing):
            return
        for index in count():
            yield index
            if self._takes(closing):
                return
            if not self._takes(","):
                raise self._expected("',' delimiter", path)
            if self._next() == closing:
                raise self._expected("value", path)

    def _takes(self, mark: str) -> bool:
        found = self._next() == mark
        self._at += found
        return found

    def _next(self) -> str:
        """The next character that is not space, with a full window behind it. Empty at the end."""
        while True:
            self._at = _SPACE.match(self._window, self._at).end()  # type: ignore[union-attr]
            if not self._more or len(self._window) - self._at >= WINDOW:
                return self._window[self._at : self._at + 1]
            self._slide()

    def _slide(self) -> None:
        passed, ahead = self._window[: self._at], self._window[self._at :]
        if lines := passed.count("\n"):
            self._lines_passed += lines
            self._columns_passed = 0
        self._columns_passed += len(passed) - passed.rfind("\n") - 1
        data = self._file.read(WINDOW // 4)
        try:
            self._window, self._at, self._more = ahead + self._decoder.decode(data), 0, bool(data)
        except UnicodeDecodeError as error:
            raise Invalid(text.not_unicode(error, self._lines_passed + ahead.count("\n"))) from None

    def _expected(self, what: str, path: str) -> Invalid:
        error = json.JSONDecodeError(f"Expecting {what}", self._window, self._at)
        return self._syntax_error(error, path)

    def _syntax_error(self, error: json.JSONDecodeError, path: str) -> Invalid:
        problem = text.syntax_error(error, self._lines_passed, self._columns_passed)
        return Invalid(problem.under(path))
