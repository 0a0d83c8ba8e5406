"""What happens when an event card is played."""

from domain.games.souvlaki_wars.pieces.cards import CustomerId, EventCard
from domain.games.souvlaki_wars.pieces.line import Customer
from domain.values import Event, Seat


class EventPlayed(Event, frozen=True):
    """A seat played an event card on these targets. What came of it follows."""

    seat: Seat
    card: EventCard
    name: str
    text: str
    target_seat: Seat | None
    customer: CustomerId | None
    other_customer: CustomerId | None


class PlansCalledOff(Event, frozen=True):
    """A seat will cancel the next event card played this round."""

    seat: Seat


class EventCancelled(Event, frozen=True):
    """The card that a seat just played was cancelled by another seat, and has no effect."""

    seat: Seat
    card: EventCard
    by: Seat


class StoreDirtied(Event, frozen=True):
    """A seat's customers each give 1 less reputation this round."""

    seat: Seat


class PhoneOrdersSwapped(Event, frozen=True):
    """A phone order in one seat's line changed places with one in another's."""

    seat: Seat
    customer: Customer
    other_seat: Seat
    other_customer: Customer


class OrderCopied(Event, frozen=True):
    """A customer, shown as they now are, copied the one ahead."""

    seat: Seat
    customer: Customer
    copied: CustomerId


class TipPromised(Event, frozen=True):
    """A customer, shown as they now are, will pay more if served this round."""

    seat: Seat
    customer: Customer


class MoodChanged(Event, frozen=True):
    """A customer, shown as they now are, grew anxious or calmed down."""

    seat: Seat
    customer: Customer


class CustomerMoved(Event, frozen=True):
    """A customer left a seat's line for this position, from 0, in the line of `to_seat`."""

    seat: Seat
    customer: Customer
    to_seat: Seat
    position: int


class PhoneOrderCancelled(Event, frozen=True):
    """A phone order was discarded, at no cost to its seat."""

    seat: Seat
    customer: Customer


class FinePaid(Event, frozen=True):
    """A seat paid a fine."""

    seat: Seat
    cost: int


class ReviewPublished(Event, frozen=True):
    """A seat gained reputation from a review."""

    seat: Seat
    reputation: int


UnforeseenEvent = (
    EventPlayed
    | PlansCalledOff
    | EventCancelled
    | StoreDirtied
    | PhoneOrdersSwapped
    | OrderCopied
    | TipPromised
    | MoodChanged
    | CustomerMoved
    | PhoneOrderCancelled
    | FinePaid
    | ReviewPublished
)
