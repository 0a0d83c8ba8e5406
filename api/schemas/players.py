"""Players and their tokens."""

from typing import Annotated

from msgspec import Meta

from api.schemas import fields
from api.schemas.standings import Rating
from domain.table.snapshot import Time
from domain.values import Form, Value

Token = Annotated[str, Meta(description="Send it as a bearer token. It cannot be shown again.")]


class NewPlayer(Form, frozen=True):
    """A player to create."""

    name: fields.Name
    id: Annotated[
        fields.PlayerId | None, Meta(description="Only the operator may choose it. Not `me`.")
    ] = None


class CreatedPlayer(Value, frozen=True):
    """A new player, with their first token."""

    id: fields.PlayerId
    name: fields.Name
    token: Token


class Player(Value, frozen=True):
    """One identity across games."""

    id: fields.PlayerId
    name: fields.Name
    created_at: Annotated[Time, Meta(description="When the player was created.")]
    ratings: Annotated[list[Rating], Meta(description="One for each ruleset and league played.")]


class PlayerChange(Form, frozen=True):
    """A new name, for the games that the player joins from now on."""

    name: fields.Name


class NewPlayerToken(Form, frozen=True):
    """A token for another device, or in place of a lost one."""

    revoke_others: Annotated[
        bool, Meta(description="Revoke all their other tokens, this request's included.")
    ] = False


class PlayerToken(Value, frozen=True):
    """A player's new token."""

    token: Token
