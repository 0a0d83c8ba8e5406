"""Split a large JSON file into slices that are small enough for `parse_json`.

A slice is a `msgspec.Raw`, which copies nothing. Sizes and counts are checked before anything is
built, since parsed JSON can take thirty times the memory of its text.
"""

import codecs
import json
from functools import cache
from io import BytesIO
from itertools import count
from typing import Any

import msgspec
from msgspec import Raw

from domain.errors import Invalid, Problem
from domain.validation.json_parser import MAX_DIGITS, TOO_DEEP, parse_json
from domain.validation.messages import (
    encoding_problem,
    msgspec_syntax_problem,
    msgspec_type_problem,
    repeated_key_problem,
)

MAX_SLICE_BYTES = 4 * 2**20
_MAX_FIELDS = 100


class _Key(str):
    """A custom type, so that msgspec shows every key to `dec_hook`, even a repeated one."""


def whole_slice(file: BytesIO, max_bytes: int) -> Raw:
    """Check a file's encoding and syntax, and return its one value."""
    data = _to_utf8(file, max_bytes)
    try:
        return msgspec.json.decode(data, type=Raw)
    except RecursionError:
        raise Invalid(TOO_DEEP) from None
    except msgspec.DecodeError as error:
        if len(data) <= MAX_SLICE_BYTES:
            parse_json(data)  # Its message gives the cure too.
        raise Invalid(msgspec_syntax_problem(error, data)) from None


def split_object(raw: Raw, path: str, long_field: str) -> dict[str, Raw]:
    """Return an object's fields, of which only `long_field` may be large."""
    long_value = getattr(_decode(raw, path, _struct_with(long_field)), long_field)
    if len(raw) - len(long_value) > MAX_SLICE_BYTES:
        message = f"is longer than {MAX_SLICE_BYTES:,} bytes, not counting any {long_field}"
        raise Invalid(Problem(path, message))
    seen: set[str] = set()

    def check_key(_: type, key: str) -> _Key:
        if key in seen:
            raise Invalid(repeated_key_problem(key).under(path))
        if len(seen) >= _MAX_FIELDS:
            raise Invalid(Problem(path, "has too many fields"))
        seen.add(key)
        return _Key(key)

    fields = _decode(raw, path, dict[_Key, Raw], dec_hook=check_key)
    return {str(key): value for key, value in fields.items()}


def split_list(raw: Raw, path: str, max_items: int) -> list[Raw]:
    """Return the items in a list of objects."""
    if len(raw) > max_items:  # A shorter text cannot hold too many.
        counter = count(1)

        class Counted(msgspec.Struct, gc=False):
            def __post_init__(self) -> None:
                if next(counter) > max_items:
                    raise Invalid(Problem(path, f"may have {max_items:,} items at most"))

        _decode(raw, path, list[Counted])
    return list(_decode(raw, path, list[Raw]))


def parse_slice(raw: Raw, path: str, max_digits: int = MAX_DIGITS) -> object:
    if len(raw) > MAX_SLICE_BYTES:
        raise Invalid(Problem(path, f"is longer than {MAX_SLICE_BYTES:,} bytes"))
    return parse_json(bytes(raw), path, max_digits)


def _to_utf8(file: BytesIO, max_bytes: int) -> bytes:
    """Decode in chunks: as one `str`, a file with an emoji takes four bytes per character."""
    encoding = json.detect_encoding(file.getvalue())  # As `json.loads` does.
    copy, lines = BytesIO(), 0
    file.seek(0)
    try:
        for text in codecs.iterdecode(iter(lambda: file.read(2**16), b""), encoding):
            lines += text.count("\n")
            if encoding != "utf-8":
                copy.write(text.encode())
            if copy.tell() > max_bytes:
                raise Invalid(Problem("", f"is longer than {max_bytes:,} bytes in UTF-8"))
    except UnicodeDecodeError as error:
        raise Invalid(encoding_problem(error, lines)) from None
    return (file if encoding == "utf-8" else copy).getvalue()


@cache
def _struct_with(field: str) -> type:
    return msgspec.defstruct("OneField", [(field, Raw, Raw())])


def _decode(raw: Raw, path: str, kind: Any, dec_hook: Any = None) -> Any:
    try:
        return msgspec.json.decode(raw, type=kind, dec_hook=dec_hook)
    except RecursionError:
        raise Invalid(TOO_DEEP.under(path)) from None
    except msgspec.ValidationError as error:
        if isinstance(error.__cause__, Invalid):  # msgspec wraps what a hook raises.
            raise Invalid(*error.__cause__.problems) from None
        raise Invalid(msgspec_type_problem(error).under(path)) from None
