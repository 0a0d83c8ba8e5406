"""Idempotency keys. A POST is identified by its path, its sender and its key."""

from functools import cache
from hashlib import sha256
from secrets import token_hex
from typing import Generic, NamedTuple

import msgspec

from api.live.tokens import TokenSource
from domain.errors import Invalid, Problem
from domain.values import T

KEY_LENGTHS = range(16, 129)

_canonical = msgspec.json.Encoder(order="deterministic").encode
_fields_of = cache(msgspec.structs.fields)
_FIELDS_IN_FIRST_RELEASE = {"NewGame": 10, "ClockSettings": 4, "NewFork": 2}


class Idempotent(NamedTuple, Generic[T]):
    """A POST's result, and whether it is that of an earlier request with the same key."""

    value: T
    replayed: bool = False


class Idempotency:
    """The hashes that a POST's step is stored with. They are None for a request with no key."""

    __slots__ = ("_scope", "body_hash", "key_hash")

    def __init__(self, path: str, sender: str | None, key: str | None, body: object) -> None:
        if key is not None and len(key) not in KEY_LENGTHS:
            raise Invalid(Problem("Idempotency-Key", "must have 16 to 128 characters; use a UUID"))
        # Stored hashes depend on this layout, so it must not change.
        self._scope = f"{path}\n{sender}\n{key or token_hex(16)}".encode()
        self.key_hash = self.body_hash = None
        if key:
            self.key_hash = sha256(self._scope).digest()[:16]
            self.body_hash = sha256(self._scope + _fingerprint(body)).digest()[:16]

    def token_source(self, secret: bytes) -> TokenSource:
        return TokenSource(secret, self._scope)


def _fingerprint(body: object) -> bytes:
    """Encode a body without newer fields at their defaults, so a retry can span an upgrade."""
    released = _FIELDS_IN_FIRST_RELEASE.get(type(body).__name__)
    if released is None or not isinstance(body, msgspec.Struct):
        return _canonical(body)
    kept = {
        field.name: msgspec.Raw(_fingerprint(getattr(body, field.name)))
        for index, field in enumerate(_fields_of(type(body)))
        if index < released or getattr(body, field.name) != field.default
    }
    return msgspec.json.encode(kept)
