"""What a waiter can do."""

from typing import Annotated

from domain.games.panic_diner.pieces import CardId, TokenId
from domain.values import Action, Seat, doc


class Appoint(Action, frozen=True):
    """Give a seat the role that the day's event names. The last appointment stands."""

    seat: Annotated[Seat, doc("The seat that takes the role.")]


class Ready(Action, frozen=True):
    """Leave the briefing. The day starts when every seat has."""


class Flip(Action, frozen=True):
    """Turn over a token on the table."""

    token: TokenId


class Grab(Action, frozen=True):
    """Take a token from the table into your one hand."""

    token: TokenId


class Place(Action, frozen=True):
    """Put the token in your hand on a matching empty plate of this seat's card."""

    seat: Annotated[Seat, doc("The seat whose card takes the token.")]


class PlaceForGuest(Action, frozen=True):
    """Put the token in your hand on a matching empty plate of the guest's order."""


class Drop(Action, frozen=True):
    """Put the token in your hand back on the table."""


class TakeBack(Action, frozen=True):
    """Return a token from your own card, or the guest's, to the table."""

    token: TokenId


class CompleteOrder(Action, frozen=True):
    """Take a star for your full card, send it to the washer and draw the next."""


class PickDirtyCard(Action, frozen=True):
    """Take a card from the washer, to wash it."""

    card: CardId


class Scrub(Action, frozen=True):
    """Put a token from the washer on a plate of its colour on the card that you are washing."""

    token: TokenId


class DropDirtyCard(Action, frozen=True):
    """Return the card that you are washing, and its tokens, to the washer."""


class Point(Action, frozen=True):
    """Show your colleagues a token on the table. On Karaoke Night, do it `sung`."""

    token: TokenId
    sung: Annotated[bool, doc("Whether it is sung. For Karaoke Night only.")] = False


class KnockHourglass(Action, frozen=True):
    """Own up to knocking the hourglass over, which costs one of your stars."""


class Compliment(Action, frozen=True):
    """Valentine's Day: praise a seat. When it answers in kind, both orders complete."""

    seat: Annotated[Seat, doc("The seat to praise, whose card is full too.")]


class Shout(Action, frozen=True):
    """World Cup Final: cheer the order that you have just completed."""


GameAction = (
    Appoint
    | Ready
    | Flip
    | Grab
    | Place
    | PlaceForGuest
    | Drop
    | TakeBack
    | CompleteOrder
    | PickDirtyCard
    | Scrub
    | DropDirtyCard
    | Point
    | KnockHourglass
    | Compliment
    | Shout
)
