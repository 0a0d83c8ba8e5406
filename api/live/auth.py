"""Who is calling, and what that lets them do in one game. Only hashes of tokens are stored."""

from dataclasses import dataclass, field
from hashlib import sha256
from typing import Literal, NamedTuple

from msgspec.structs import replace

from api.errors import Denied, Forbidden, InvalidToken, TokenRequired
from domain.values import Value, Viewer, with_item


def token_hash(token: str) -> str:
    # Tokens are long and random, so a fast hash is enough.
    return sha256(token.encode(errors="replace")).hexdigest()[:32]


@dataclass(slots=True, repr=False)
class Caller:
    """What a request says about its sender. None of it has been checked yet."""

    address: str = ""
    token: str | None = None
    token_in_url: bool = False
    api_key: bytes | None = None
    idempotency_key: str | None = None
    token_hash: str | None = field(init=False)

    def __post_init__(self) -> None:
        self.token_hash = None if self.token is None else token_hash(self.token)


class Access(NamedTuple):
    """A caller's role in one game, and the seat whose secrets they may see."""

    role: Literal["spectator", "host", "seat", "watcher"]
    viewer: Viewer = None

    def require_seat(self) -> int:
        if self.role == "seat" and self.viewer is not None:
            return self.viewer
        raise self._denied("That takes a seat's own token. Host and watch tokens cannot act.")

    def require_host(self) -> None:
        if self != HOST:
            raise self._denied("That takes the host's token.")

    def require_host_or(self, seat: int) -> None:
        if self not in (HOST, Access("seat", seat)):
            raise self._denied("That takes the seat's own token, or the host's.")

    def _denied(self, detail: str) -> Denied:
        if self == SPECTATOR:
            return TokenRequired("Send your token as `Authorization: Bearer <token>`.")
        return Forbidden(detail)


SPECTATOR = Access("spectator")
HOST = Access("host")


class SeatHashes(Value, frozen=True):
    token: str
    watch_token: str


class TokenHashes(Value, frozen=True):
    host_token: str | None
    invite_code: str | None
    seats: tuple[SeatHashes | None, ...]

    def access(self, caller: Caller) -> Access:
        """Find the caller's role. A token that matches none is an error, never a spectator."""
        sent, in_url = caller.token_hash, caller.token_in_url
        if sent is None:
            return SPECTATOR
        # URLs end up in logs and histories, so they may carry only the token that cannot act.
        for seat, hashes in enumerate(self.seats):
            if hashes and sent == hashes.token and not in_url:
                return Access("seat", seat)
            if hashes and sent == hashes.watch_token:
                return Access("watcher", seat)
        if sent == self.host_token and not in_url:
            return HOST
        raise InvalidToken("That token does not belong to this game, or no longer does.")

    def with_seat(self, seat: int, hashes: SeatHashes | None) -> "TokenHashes":
        return replace(self, seats=with_item(self.seats, seat, hashes))
