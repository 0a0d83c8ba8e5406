"""What happens in the ordinary course of a round."""

from domain.games.souvlaki_wars.pieces.cards import (
    CustomerCard,
    CustomerId,
    Deck,
    EventCard,
    Food,
    FoodCard,
    OwnerId,
)
from domain.games.souvlaki_wars.pieces.line import Customer
from domain.games.souvlaki_wars.state import Phase
from domain.values import Event, Seat


class PhaseBegan(Event, frozen=True):
    """A phase began, with the seats in this turn order."""

    round: int
    phase: Phase
    order: tuple[Seat, ...]


class Passed(Event, frozen=True):
    """A seat ended its turn."""

    seat: Seat


class RoundEnded(Event, frozen=True):
    """The round is over, and so are its tips, dirt and cancelled plans."""

    round: int


class DeckReshuffled(Event, frozen=True):
    """A deck ran out, and its discards became the new deck."""

    deck: Deck


class FoodDrawn(Event, frozen=True):
    """You drew these Food cards."""

    seat: Seat
    cards: tuple[FoodCard, ...]


class FoodDrawnUnseen(Event, frozen=True):
    """Another seat drew this many Food cards."""

    seat: Seat
    count: int


class EventCardsDrawn(Event, frozen=True):
    """You drew these event cards."""

    seat: Seat
    cards: tuple[EventCard, ...]


class EventCardsDrawnUnseen(Event, frozen=True):
    """Another seat drew this many event cards."""

    seat: Seat
    count: int


class FoodDiscarded(Event, frozen=True):
    """A seat over the hand limit discarded a Food card."""

    seat: Seat
    card: FoodCard


class OwnerChosen(Event, frozen=True):
    """A seat took an owner, and starts with this money and reputation."""

    seat: Seat
    owner: OwnerId
    money: int
    reputation: int


class HandKept(Event, frozen=True):
    """A seat kept the Food cards it was dealt."""

    seat: Seat


class MulliganTaken(Event, frozen=True):
    """A seat discarded the Food cards it was dealt, to draw new ones."""

    seat: Seat
    cards: tuple[FoodCard, ...]


class LoanTaken(Event, frozen=True):
    """A seat that could not pay its upkeep borrowed this money, in so many loans."""

    seat: Seat
    loans: int
    money: int


class UpkeepPaid(Event, frozen=True):
    """A seat paid its running costs."""

    seat: Seat
    cost: int


class SuppliesBought(Event, frozen=True):
    """A seat paid for Food cards, which it draws next."""

    seat: Seat
    cost: int


class Advertised(Event, frozen=True):
    """A seat paid for reputation."""

    seat: Seat
    cost: int
    reputation: int


class OfferRevealed(Event, frozen=True):
    """New customers are on offer, and the seats pick in the order of `picks`."""

    customers: tuple[Customer, ...]
    picks: tuple[Seat, ...]


class CustomerPicked(Event, frozen=True):
    """A seat took a customer from the offer to the end of its line."""

    seat: Seat
    customer: Customer


class OfferDiscarded(Event, frozen=True):
    """The customer whom nobody picked left."""

    customer: Customer


class PhoneOrderTaken(Event, frozen=True):
    """A phone order joined the end of a seat's line."""

    seat: Seat
    customer: Customer


class BigOrderFilled(Event, frozen=True):
    """The Big Telephone Order that a seat picked drew its cards."""

    seat: Seat
    customer: Customer


class BigOrderLapsed(Event, frozen=True):
    """The Big Telephone Order that a seat picked found no card to draw, and was discarded."""

    seat: Seat
    customer: Customer


class BigOrdersSkipped(Event, frozen=True):
    """These Big Telephone Orders came up while a phone order was drawn, and were discarded."""

    cards: tuple[CustomerCard, ...]


class FoodPlayed(Event, frozen=True):
    """A seat put a card's foods on its counter."""

    seat: Seat
    card: FoodCard


class CustomerServed(Event, frozen=True):
    """A seat served its first customer, and gained this money and reputation."""

    seat: Seat
    customer: Customer
    money: int
    reputation: int


class CustomerDismissed(Event, frozen=True):
    """A seat sent a customer away."""

    seat: Seat
    customer: Customer
    reputation_lost: int


class CounterCleared(Event, frozen=True):
    """Leftover food was given on the house, for reputation, or thrown away, for none."""

    seat: Seat
    foods: tuple[Food, ...]
    reputation: int


class CustomersGrewAnxious(Event, frozen=True):
    """These customers will walk out if their seat's next service ends without them."""

    seat: Seat
    customers: tuple[CustomerId, ...]


class CustomerWalkedOut(Event, frozen=True):
    """An anxious customer was left waiting, and went away."""

    seat: Seat
    customer: Customer
    reputation_lost: int


RoundEvent = (
    PhaseBegan
    | Passed
    | RoundEnded
    | DeckReshuffled
    | FoodDrawn
    | EventCardsDrawn
    | FoodDiscarded
    | OwnerChosen
    | HandKept
    | MulliganTaken
    | LoanTaken
    | UpkeepPaid
    | SuppliesBought
    | Advertised
    | OfferRevealed
    | CustomerPicked
    | OfferDiscarded
    | PhoneOrderTaken
    | BigOrderFilled
    | BigOrderLapsed
    | BigOrdersSkipped
    | FoodPlayed
    | CustomerServed
    | CustomerDismissed
    | CounterCleared
    | CustomersGrewAnxious
    | CustomerWalkedOut
)
