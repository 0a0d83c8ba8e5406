"""The pieces as they lie in the open. None holds a secret, so views share them with the state."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Annotated, Literal

from msgspec import Meta

from domain.values import Value

TokenId = Annotated[str, Meta(min_length=1, max_length=8, examples=["t07"])]
CardId = Annotated[str, Meta(min_length=1, max_length=8, examples=["v12"])]
DishId = Annotated[str, Meta(pattern="^[a-z][a-z0-9_-]*$", max_length=40, examples=["pizza"])]
Colour = Annotated[str, Meta(pattern="^[a-z][a-z0-9_-]*$", max_length=20, examples=["green"])]
ChallengeId = Annotated[
    str, Meta(pattern="^[a-z][a-z0-9_-]*$", max_length=40, examples=["happy_hour"])
]
Course = Literal["food", "dessert", "drink"]


class Token(Value, frozen=True):
    """A dish on a coloured plate. It has its own spot, `x` and `y`, and always returns to it."""

    id: TokenId
    dish: DishId
    colour: Colour
    x: int
    y: int
    underside: DishId | None = None
    """Null until someone has flipped it."""


class Plate(Value, frozen=True):
    """One dish of an order, and the token served on it. A guest's plates have no colour."""

    dish: DishId
    course: Course
    colour: Colour | None
    token: Token | None = None

    def takes(self, token: Token) -> bool:
        return self.token is None and self.dish == token.dish and self.suits(token)

    def suits(self, token: Token) -> bool:
        return self.colour is None or self.colour == token.colour


class VisitorCard(Value, frozen=True):
    """A visitor's order, with the plate colours on its back and any Happy Hour `extra`."""

    id: CardId
    name: str
    plates: tuple[Plate, ...]
    back: tuple[Colour, ...]
    extra: Token | None = None

    @property
    def is_full(self) -> bool:
        return all(plate.token for plate in self.plates)

    def tokens(self) -> Iterator[Token]:
        yield from served(self.plates)
        if self.extra:
            yield self.extra


class DirtyCard(Value, frozen=True):
    """The back of a served card: its plate colours, and the tokens scrubbed onto them so far."""

    id: CardId
    plates: tuple[Colour, ...]
    scrubbed: tuple[Token, ...] = ()
    extra: Token | None = None
    """A Happy Hour token, which comes clean with this card."""

    def bare_plates(self) -> list[Colour]:
        bare = list(self.plates)
        for token in self.scrubbed:
            bare.remove(token.colour)
        return bare

    def tokens(self) -> Iterator[Token]:
        yield from self.scrubbed
        if self.extra:
            yield self.extra


class Washer(Value, frozen=True, dict=True, gc=True):
    """The dirty cards and tokens that nobody has picked up."""

    cards: tuple[DirtyCard, ...] = ()
    tokens: tuple[Token, ...] = ()

    # Every piece is looked up to list the legal actions, and the washer may hold a whole box.

    @cached_property
    def cards_by_id(self) -> dict[CardId, DirtyCard]:
        return {card.id: card for card in self.cards}

    @cached_property
    def tokens_by_id(self) -> dict[TokenId, Token]:
        return {token.id: token for token in self.tokens}

    def contents(self) -> Iterator[Token]:
        yield from self.tokens
        for card in self.cards:
            yield from card.tokens()

    def has_washable_card(self) -> bool:
        dirty = Counter(token.colour for token in self.tokens)
        return any(has_colours(dirty, card.plates) for card in self.cards)


class Cat(Value, frozen=True, dict=True, gc=True):
    """The Sleeping Cat, and the tokens on the table that nobody may touch until it moves."""

    tokens: tuple[TokenId, ...]
    moves_at_ms: int

    @cached_property
    def covered(self) -> frozenset[TokenId]:
        return frozenset(self.tokens)


class Challenge(Value, frozen=True):
    """A day's card: an event, which may name a `role` to appoint, or a guest with an order."""

    id: ChallengeId
    kind: Literal["event", "guest"]
    name: str
    text: str
    role: str | None = None
    plates: tuple[Plate, ...] = ()


def served(plates: tuple[Plate, ...]) -> Iterator[Token]:
    return (plate.token for plate in plates if plate.token)


def plate_for(token: Token, plates: tuple[Plate, ...]) -> int | None:
    """Find the first empty plate that this token would fill."""
    return next((index for index, plate in enumerate(plates) if plate.takes(token)), None)


def has_colours(tokens: Counter[Colour], plates: Sequence[Colour]) -> bool:
    """Say whether there is a token for each plate. `Counter`'s `<=` would visit every colour."""
    return all(tokens[colour] >= plates.count(colour) for colour in plates)
