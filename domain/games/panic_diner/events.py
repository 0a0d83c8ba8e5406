"""What happens in the diner."""

from typing import Literal

from domain.games.panic_diner.pieces import (
    CardId,
    Cat,
    Challenge,
    Colour,
    DishId,
    Token,
    TokenId,
    VisitorCard,
)
from domain.games.panic_diner.state import Blunder, State
from domain.ruleset import StepContext
from domain.values import Event, Seat

Ending = Literal["last_star", "guest_served", "time_up"]


class TokensSpread(Event, frozen=True):
    """The tokens were spread on the table. `undersides` follows the order of `tokens`."""

    tokens: tuple[Token, ...]
    undersides: tuple[DishId, ...]


class TokensShown(Event, frozen=True):
    """The tokens were spread on the table, with these faces up."""

    tokens: tuple[Token, ...]


class VisitorDealt(Event, frozen=True):
    """A seat was dealt this visitor card, face down until the day starts."""

    seat: Seat
    card: CardId


class VisitorDealtFaceDown(Event, frozen=True):
    """A seat was dealt a visitor card, which nobody sees until the day starts."""

    seat: Seat


class ChallengeRevealed(Event, frozen=True):
    """A day's briefing began with this challenge."""

    day: int
    challenge: Challenge


class Appointed(Event, frozen=True):
    """`seat` gave the day's role to `appointed`."""

    seat: Seat
    appointed: Seat
    role: str


class SeatReady(Event, frozen=True):
    """A seat is ready for the day."""

    seat: Seat


class DayStarted(Event, frozen=True):
    """The hourglass was turned."""

    day: int
    ends_at_ms: int


class VisitorSeated(Event, frozen=True):
    """A seat turned up its face-down card, or drew this one from the stack."""

    seat: Seat
    card: VisitorCard


class TokenEvent(Event, frozen=True):
    """A seat did something with a token, which now shows this dish."""

    seat: Seat
    token: TokenId
    dish: DishId
    colour: Colour


class TokenFlipped(TokenEvent, frozen=True):
    """A seat turned a token over: `dish` is now up and `underside` down."""

    underside: DishId


class TokenTouched(TokenEvent, frozen=True):
    """Penguins: a seat put a first finger on a token."""


class FingerLifted(Event, frozen=True):
    """Penguins: a seat did something else, so it must start on its token again."""

    seat: Seat


class TokenGrabbed(TokenEvent, frozen=True):
    """A seat took a token from the table."""


class TokenPlaced(TokenEvent, frozen=True):
    """A seat served a token on `owner`'s card: on this plate or, where null, as the extra."""

    owner: Seat
    plate: int | None


class TokenPlacedForGuest(TokenEvent, frozen=True):
    """A seat served a token on this plate of the guest's order."""

    plate: int


class TokenDropped(TokenEvent, frozen=True):
    """A seat put the token in its hand back on the table."""


class TokenTakenBack(TokenEvent, frozen=True):
    """A seat returned a token from its card, or the guest's, to the table."""


class TokenPointedAt(TokenEvent, frozen=True):
    """A seat showed its colleagues a token."""

    sung: bool


class Complimented(Event, frozen=True):
    """Valentine's Day: `seat` paid `to` a compliment."""

    seat: Seat
    to: Seat


class OrderCompleted(Event, frozen=True):
    """A seat's card and its tokens went to the washer, with or without a star to show for it."""

    seat: Seat
    card: CardId
    visitor: str
    star: bool
    owes_shout: bool


class Shouted(Event, frozen=True):
    """World Cup Final: a seat cheered its order."""

    seat: Seat


class ShoutMissed(Event, frozen=True):
    """World Cup Final: a seat let the moment for its shout pass."""

    seat: Seat


class CatSettled(Event, frozen=True):
    """Sleeping Cat: the cat lay down, and any tokens that it lay on before are free."""

    cat: Cat


class DirtyCardPicked(Event, frozen=True):
    """A seat took a card from the washer."""

    seat: Seat
    card: CardId


class TokenScrubbed(TokenEvent, frozen=True):
    """A seat put a dirty token on the card that it is washing."""


class DirtyCardDropped(Event, frozen=True):
    """A seat returned a half-washed card and its tokens to the washer."""

    seat: Seat
    card: CardId


class CardWashed(Event, frozen=True):
    """A seat finished a card, which is set aside. These tokens are back on the table."""

    seat: Seat
    card: CardId
    tokens: tuple[TokenId, ...]


class HourglassKnocked(Event, frozen=True):
    """A seat knocked the hourglass over, and returned a star if it had one."""

    seat: Seat
    star_returned: bool


class DaySpoiled(Event, frozen=True):
    """A seat broke the day's event. Play goes on, but the award is lost."""

    seat: Seat
    blunder: Blunder


class DayEnded(Event, frozen=True):
    """The day is over, with or without its award, and the stars return to the board."""

    day: int
    ending: Ending
    won: bool
    stars_left: int


class TidiedUp(Event, frozen=True):
    """After the day, these tokens went to the table and these half-washed cards to the washer."""

    tokens: tuple[TokenId, ...]
    cards: tuple[CardId, ...]


class WasherEmptied(Event, frozen=True):
    """No card in the washer could be washed, so everything in it came clean overnight."""

    tokens: tuple[TokenId, ...]
    cards: tuple[CardId, ...]


class StackRefilled(Event, frozen=True):
    """The washed cards were shuffled into the stack of visitors."""

    cards: tuple[CardId, ...]


OpenEvent = (
    ChallengeRevealed
    | Appointed
    | SeatReady
    | DayStarted
    | VisitorSeated
    | TokenFlipped
    | TokenTouched
    | FingerLifted
    | TokenGrabbed
    | TokenPlaced
    | TokenPlacedForGuest
    | TokenDropped
    | TokenTakenBack
    | TokenPointedAt
    | Complimented
    | OrderCompleted
    | Shouted
    | ShoutMissed
    | CatSettled
    | DirtyCardPicked
    | TokenScrubbed
    | DirtyCardDropped
    | CardWashed
    | HourglassKnocked
    | DaySpoiled
    | DayEnded
    | TidiedUp
    | WasherEmptied
    | StackRefilled
)
GameEvent = OpenEvent | TokensSpread | VisitorDealt
ShownEvent = GameEvent | TokensShown | VisitorDealtFaceDown

GameStep = StepContext[State, GameEvent]
