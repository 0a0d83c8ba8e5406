"""Who is asking. Only hashes of tokens are kept."""

from enum import Enum
from hashlib import sha256
from typing import Literal, NamedTuple

from msgspec.structs import replace

from domain.values import Value, with_item


class Denial(Enum):
    """A code, and what to do instead."""

    NO_SUCH_GAME = "not_found", "There is no game with that id."
    NO_SUCH_SEAT = "not_found", "The game has no seat with that number."
    NO_SUCH_RULESET = "not_found", "There is no such ruleset. /v1/rulesets lists them."
    TOKEN_REQUIRED = "token_required", "Send your token as `Authorization: Bearer <token>`."
    INVALID_TOKEN = "invalid_token", "That token does not belong to this game, or no longer does."
    API_KEY_REQUIRED = "token_required", "This server creates games for senders of `X-API-Key`."
    WRONG_API_KEY = "invalid_token", "That is not this server's API key."
    NOT_A_SEAT = "forbidden", "That takes a seat's own token. Host and watch tokens cannot act."
    NOT_THE_HOST = "forbidden", "That takes the host's token."
    NOT_YOUR_SEAT = "forbidden", "That takes the seat's own token, or the host's."
    NOT_INVITED = "forbidden", "Send this game's `invite_code`."


class Denied(Exception):
    def __init__(self, denial: Denial) -> None:
        self.denial = denial


class Credentials(NamedTuple):
    """The hash of the token that came with a request, if any did."""

    token_hash: str | None = None
    in_url: bool = False


class Caller(NamedTuple):
    role: Literal["spectator", "host", "seat", "watcher"]
    viewer: int | None = None

    def acting_seat(self) -> int:
        if self.role == "seat" and self.viewer is not None:
            return self.viewer
        raise self._denied(Denial.NOT_A_SEAT)

    def require_host(self) -> None:
        if self.role != "host":
            raise self._denied(Denial.NOT_THE_HOST)

    def require_host_or(self, seat: int) -> None:
        if self not in (HOST, Caller("seat", seat)):
            raise self._denied(Denial.NOT_YOUR_SEAT)

    def _denied(self, denial: Denial) -> Denied:
        return Denied(Denial.TOKEN_REQUIRED if self == SPECTATOR else denial)


SPECTATOR = Caller("spectator")
HOST = Caller("host")


def token_hash(token: str) -> str:
    # Tokens are long and random, so a fast hash is enough.
    return sha256(token.encode(errors="replace")).hexdigest()[:32]


class SeatHashes(Value, frozen=True):
    token: str
    watch_token: str


class TokenHashes(Value, frozen=True):
    host_token: str | None
    invite_code: str | None
    seats: tuple[SeatHashes | None, ...]

    def identify(self, credentials: Credentials) -> Caller:
        sent, in_url = credentials
        if sent is None:
            return SPECTATOR
        # URLs end up in logs and histories, so they take only the token that cannot act.
        for seat, hashes in enumerate(self.seats):
            if hashes and sent == hashes.token and not in_url:
                return Caller("seat", seat)
            if hashes and sent == hashes.watch_token:
                return Caller("watcher", seat)
        if sent == self.host_token and not in_url:
            return HOST
        raise Denied(Denial.INVALID_TOKEN)

    def with_seat(self, seat: int, hashes: SeatHashes | None) -> "TokenHashes":
        return replace(self, seats=with_item(self.seats, seat, hashes))
