"""Idempotency: a POST is known by its route, its caller and its key."""

import hmac
from base64 import b32encode
from hashlib import sha256
from secrets import token_hex
from typing import NamedTuple

import msgspec

from api.live.access import SeatHashes, token_hash

_canonical = msgspec.json.Encoder(order="deterministic").encode


class KeyReused(Exception):
    """The key came before with another body."""


class SeatTokens(NamedTuple):
    token: str
    watch_token: str

    @property
    def hashes(self) -> SeatHashes:
        return SeatHashes(token_hash(self.token), token_hash(self.watch_token))


class Attempt:
    """Ids and tokens are derived from it, so a repeat yields the same ones with none stored."""

    __slots__ = ("_scope", "_secret", "body_hash", "key_hash")

    def __init__(self, secret: bytes, scope: str, key: str | None, body: object) -> None:
        self._secret = secret
        self._scope = f"{scope}\n{key or token_hex(16)}".encode()
        self.key_hash = self.body_hash = None
        if key:
            self.key_hash = sha256(self._scope).digest()[:16]
            self.body_hash = sha256(self._scope + _canonical(body)).digest()[:16]

    def game_id(self) -> str:
        return self._derive("game id", 26)

    def invite_code(self) -> str:
        return self._derive("invite code", 16)

    def host_token(self) -> str:
        return self._derive("host token", 40)

    def seat_tokens(self) -> SeatTokens:
        return SeatTokens(self._derive("seat token", 40), self._derive("watch token", 40))

    def _derive(self, purpose: str, length: int) -> str:
        digest = hmac.digest(self._secret, f"{purpose}\n".encode() + self._scope, "sha256")
        return b32encode(digest)[:length].decode().lower()
