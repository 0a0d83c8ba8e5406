"""The content pack: dishes, tokens, visitors and challenges, as an owner would type them in."""

from typing import Annotated, Literal

from msgspec import Meta

from domain.games.panic_diner.pieces import ChallengeId, Colour, Course, DishId
from domain.games.panic_diner.rules.challenges import EventId
from domain.ruleset import MAX_PIECES
from domain.values import Form

MAX_PLATES = 6

MIN_PLAYERS, MAX_PLAYERS = 2, 5

Name = Annotated[str, Meta(min_length=1, max_length=60)]
Copies = Annotated[int, Meta(ge=1, le=MAX_PIECES)]


class DishEntry(Form, frozen=True):
    """A dish, and the course that decides which role serves it."""

    id: DishId
    name: Name
    course: Course
    house: bool = False


class TokenEntry(Form, frozen=True):
    """A token: one plate colour, and a different dish on each face."""

    colour: Colour
    faces: Annotated[tuple[DishId, ...], Meta(min_length=2, max_length=2)]
    copies: Copies = 1
    house: bool = False


class PlateEntry(Form, frozen=True):
    """A dish that a visitor orders, on a plate of this colour."""

    dish: DishId
    colour: Colour


class VisitorEntry(Form, frozen=True):
    """A visitor card. Without a `back`, its back shows the plate colours of its own order."""

    name: Name
    order: Annotated[tuple[PlateEntry, ...], Meta(min_length=1, max_length=MAX_PLATES)]
    back: Annotated[tuple[Colour, ...], Meta(max_length=MAX_PLATES)] = ()
    copies: Copies = 1
    house: bool = False


class EventEntry(Form, frozen=True):
    """An event card, named by one of the effects that the server knows."""

    id: EventId
    copies: Copies = 1
    house: bool = False


class HelpingEntry(Form, frozen=True):
    """So many tokens of a dish, of any colours."""

    dish: DishId
    count: Annotated[int, Meta(ge=1, le=MAX_PLATES)]


class GuestEntry(Form, frozen=True):
    """An important guest's card."""

    id: ChallengeId
    name: Name
    order: Annotated[tuple[HelpingEntry, ...], Meta(min_length=1, max_length=MAX_PLATES)]
    copies: Copies = 1
    house: bool = False


class Content(Form, frozen=True, kw_only=True):
    """A Panic Diner content pack. Entries marked `house` are invented, not printed."""

    ruleset: Literal["panic-diner"] = "panic-diner"
    dishes: Annotated[tuple[DishEntry, ...], Meta(min_length=2, max_length=MAX_PIECES)]
    tokens: Annotated[tuple[TokenEntry, ...], Meta(min_length=1, max_length=MAX_PIECES)]
    visitors: Annotated[tuple[VisitorEntry, ...], Meta(min_length=1, max_length=MAX_PIECES)]
    events: Annotated[tuple[EventEntry, ...], Meta(max_length=MAX_PIECES)]
    guests: Annotated[tuple[GuestEntry, ...], Meta(max_length=MAX_PIECES)]
