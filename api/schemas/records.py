"""Imports, forks and rematches."""

from typing import Annotated

from msgspec import Meta

from api.schemas import fields
from api.schemas.games import Seats
from domain.values import Form, Seat, Value


class Imported(Value, frozen=True):
    """An export that is now a finished game on this server."""

    id: fields.GameId
    game: fields.GameAfter


class NewFork(Form, frozen=True):
    """The position to play on from."""

    version: Annotated[
        int,
        Meta(
            ge=1,
            le=fields.MAX_VERSION,
            examples=[12],
            description="After the deal, before the end.",
        ),
    ]
    bots: fields.Bots = ()
    seats: Seats = None


class NewRematch(Form, frozen=True):
    """A rematch has the old game's terms, so there is nothing to say."""


class Rematched(Value, frozen=True, omit_defaults=True):
    """A seat in the rematch. Only the first to ask is told what a creator is."""

    seat: Seat
    token: fields.SeatToken
    watch_token: fields.WatchToken
    game: fields.GameAfter
    host_token: Annotated[str | None, fields.HOST_TOKEN] = None
    invite_code: Annotated[str | None, fields.INVITE_CODE] = None
    invite_url: Annotated[str | None, fields.INVITE_URL] = None
