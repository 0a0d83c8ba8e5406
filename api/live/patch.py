"""Find the RFC 6902 operations that turn one value's JSON into another's.

Frozen values that are the same object are skipped unread, which is what makes this quick. That is
only a shortcut: the operations depend on the values alone, so they can tell a viewer nothing that
the two snapshots would not.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from itertools import compress, count
from operator import is_not
from typing import Any

import msgspec
from msgspec.structs import astuple

Operations = list[bytes]
"""Each is encoded, so that it can be measured and shared."""

_LOOKAHEAD = 8
"""How far to search a list for a member that has shifted. The bound keeps a diff linear."""

_encode = msgspec.json.Encoder().encode


def diff(old: object, new: object, path: str) -> Operations:
    if old is new:
        return []
    # Compare types too, since `1 == True`.
    if type(new) is not type(old):
        return [_set("replace", path, new)]
    kind: Any = type(new)
    if (diff_parts := _differ_for(kind)) is None:
        is_same = old == new and _encode(old) == _encode(new)
        return [] if is_same else [_set("replace", path, new)]
    operations = diff_parts(old, new, path)
    if len(operations) > 1 and len(whole := _set("replace", path, new)) < sum(map(len, operations)):
        return [whole]
    return operations


def diff_struct(old: msgspec.Struct, new: msgspec.Struct, path: str) -> Operations:
    before, after = astuple(old), astuple(new)
    fields = zip(_field_pointers(type(new)), before, after, strict=True)
    operations = []
    for pointer, was, now in compress(fields, map(is_not, before, after)):
        operations += diff(was, now, path + pointer)
    return operations


def diff_dict(old: Mapping[Any, object], new: Mapping[Any, object], path: str) -> Operations:
    operations = [_remove(path + _pointer(key)) for key in old if key not in new]
    for key, value in new.items():
        if key not in old:
            operations.append(_set("add", path + _pointer(key), value))
        elif value is not old[key]:
            operations += diff(old[key], value, path + _pointer(key))
    return operations


def _diff_list(old: Sequence[object], new: Sequence[object], path: str) -> Operations:
    """Walk both lists. The patched list is always `new[:done]` followed by `old[used:]`."""
    operations, old_size, new_size = [], len(old), len(new)
    if bool(old) != bool(new):
        return [_set("replace", path, new)]
    used = done = next(compress(count(), map(is_not, old, new)), min(old_size, new_size))
    while used < old_size and done < new_size:
        was, now = old[used], new[done]
        if was is not now:
            shift = 0 if was == now else _shift(old, used, new, done)
            if shift < 0:
                operations.append(_remove(f"{path}/{done}"))
                used += 1
                continue
            if shift > 0:
                operations.append(_set("add", f"{path}/{done}", now))
                done += 1
                continue
            operations += diff(was, now, f"{path}/{done}")
        used += 1
        done += 1
    if used < old_size:
        operations += [_remove(f"{path}/{done}")] * (old_size - used)
    for value in new[done:]:
        operations.append(_set("add", f"{path}/-", value))
    return operations


def _shift(old: Sequence[object], used: int, new: Sequence[object], done: int) -> int:
    """Tell whether a member that differs was inserted (1), removed (-1) or changed (0)."""
    inserted = old[used] in new[done + 1 : done + _LOOKAHEAD]
    removed = new[done] in old[used + 1 : used + _LOOKAHEAD]
    if inserted and removed:
        return (len(new) - done) - (len(old) - used)
    return inserted - removed


@cache
def _differ_for(kind: type) -> Callable[[Any, Any, str], Operations] | None:
    """Return None for a type that can only be replaced whole."""
    if issubclass(kind, msgspec.Struct):
        config = kind.__struct_config__
        return None if config.omit_defaults or config.array_like else diff_struct
    if issubclass(kind, tuple | list):
        return _diff_list
    return diff_dict if issubclass(kind, dict) else None


@cache
def _field_pointers(kind: type[msgspec.Struct]) -> tuple[str, ...]:
    return tuple(map(_pointer, kind.__struct_encode_fields__))


def _pointer(key: object) -> str:
    return "/" + str(msgspec.to_builtins(key)).replace("~", "~0").replace("/", "~1")


def _set(op: str, path: str, value: object) -> bytes:
    return _encode({"op": op, "path": path, "value": value})


def _remove(path: str) -> bytes:
    return _encode({"op": "remove", "path": path})
