"""The content pack: dishes, tokens, visitors and challenges, as an owner would type them in."""

from typing import Annotated, Literal

from msgspec import Meta

from domain.games.panic_diner.pieces import ChallengeId, Colour, Course, DishId
from domain.games.panic_diner.rules.challenges import EventId
from domain.ruleset import MAX_PIECES
from domain.values import Form, doc

MAX_PLATES = 6

MIN_PLAYERS, MAX_PLAYERS = 2, 5

Name = Annotated[str, Meta(min_length=1, max_length=60), doc("The name that players see.")]
Copies = Annotated[int, Meta(ge=1, le=MAX_PIECES), doc("How many of it are in the box.")]
House = Annotated[bool, doc("Invented for this project, wholly or in part.")]


class DishEntry(Form, frozen=True):
    """A dish, and the course that decides which role serves it."""

    id: DishId
    name: Name
    course: Annotated[Course, doc("Decides which role serves it.")]
    house: House = False


class TokenEntry(Form, frozen=True):
    """A token: one plate colour, and a different dish on each face."""

    colour: Colour
    faces: Annotated[tuple[DishId, ...], Meta(min_length=2, max_length=2), doc("Its two dishes.")]
    copies: Copies = 1
    house: House = False


class PlateEntry(Form, frozen=True):
    """A dish that a visitor orders, on a plate of this colour."""

    dish: DishId
    colour: Colour


class VisitorEntry(Form, frozen=True):
    """A visitor card. Without a `back`, its back shows the plate colours of its own order."""

    name: Name
    order: Annotated[
        tuple[PlateEntry, ...],
        Meta(min_length=1, max_length=MAX_PLATES),
        doc("The plates to fill."),
    ]
    back: Annotated[
        tuple[Colour, ...], Meta(max_length=MAX_PLATES), doc("The colours that wash it.")
    ] = ()
    copies: Copies = 1
    house: House = False


class EventEntry(Form, frozen=True):
    """An event card, named by one of the effects that the server knows."""

    id: Annotated[EventId, doc("The event's effect.")]
    copies: Copies = 1
    house: House = False


class HelpingEntry(Form, frozen=True):
    """So many tokens of a dish, of any colours."""

    dish: DishId
    count: Annotated[int, Meta(ge=1, le=MAX_PLATES), doc("How many tokens of it.")]


class GuestEntry(Form, frozen=True):
    """An important guest's card."""

    id: ChallengeId
    name: Name
    order: Annotated[
        tuple[HelpingEntry, ...],
        Meta(min_length=1, max_length=MAX_PLATES),
        doc("The dishes to serve."),
    ]
    copies: Copies = 1
    house: House = False


class Content(Form, frozen=True, kw_only=True):
    """A Panic Diner content pack. Entries marked `house` are invented, not printed."""

    ruleset: Annotated[Literal["panic-diner"], doc("The game that it is for.")] = "panic-diner"
    dishes: Annotated[
        tuple[DishEntry, ...],
        Meta(min_length=2, max_length=MAX_PIECES),
        doc("Every dish that the pack names."),
    ]
    tokens: Annotated[
        tuple[TokenEntry, ...], Meta(min_length=1, max_length=MAX_PIECES), doc("The food tokens.")
    ]
    visitors: Annotated[
        tuple[VisitorEntry, ...],
        Meta(min_length=1, max_length=MAX_PIECES),
        doc("The visitor cards."),
    ]
    events: Annotated[tuple[EventEntry, ...], Meta(max_length=MAX_PIECES), doc("The event cards.")]
    guests: Annotated[
        tuple[GuestEntry, ...], Meta(max_length=MAX_PIECES), doc("The important guests' cards.")
    ]
