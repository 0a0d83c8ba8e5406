"""Events of the set-up and the campaign."""

from typing import Annotated

from msgspec import Meta

from domain.games.kitchen_rush.pieces import (
    MAX_TABLES,
    CardId,
    Loss,
    Permanent,
    Plates,
    ShortTerm,
    Station,
    Stock,
    Store,
)
from domain.games.kitchen_rush.state import Deck, Hourglass
from domain.values import Event, Seat


class KitchenSetUp(Event, frozen=True):
    """The restaurant was laid out, still empty, for an attempt at a scenario."""

    scenario: int
    attempt: int
    coins: int
    tables: Annotated[int, Meta(ge=1, le=MAX_TABLES)]
    spaces: dict[Station, int]
    hourglasses: tuple[Hourglass, ...]
    stores: tuple[Store, ...]
    unstocked: tuple[Store, ...]
    supply: Stock
    clean: Plates
    dirty: Plates
    deck: Deck


class StoreFilled(Event, frozen=True):
    """In the set-up, food moved from the supply to a store."""

    store: Store
    food: Stock


class StockPaid(Event, frozen=True):
    """A Star Kitchen paid to fill a store."""

    seat: Seat
    store: Store
    coins: int


class TrainingDealt(Event, frozen=True):
    """A player received a training card for this scenario."""

    seat: Seat
    card: CardId


class ShortTermInvestmentMade(Event, frozen=True):
    """The team paid for help in this attempt."""

    seat: Seat
    investment: ShortTerm
    coins: int
    reputation: int


class SeatReady(Event, frozen=True):
    """A player is ready to go on."""

    seat: Seat


class ScenarioWon(Event, frozen=True):
    """The goal was reached, and these figures went on the record sheet."""

    scenario: int
    coins: int
    reputation: int


class ScenarioLost(Event, frozen=True):
    """An attempt failed."""

    scenario: int
    reason: Loss


class GrantReceived(Event, frozen=True):
    """Well-wishers gave money ahead of a scenario."""

    scenario: int
    coins: int


class InvestingOpened(Event, frozen=True):
    """The team may make up to this many permanent investments."""

    investments: int


class PermanentInvestmentMade(Event, frozen=True):
    """The team paid for something that lasts for the rest of the campaign."""

    seat: Seat
    investment: Permanent
    coins: int


class KitchenClosed(Event, frozen=True):
    """The last shift has been played."""


CampaignEvent = (
    KitchenSetUp
    | StoreFilled
    | StockPaid
    | TrainingDealt
    | ShortTermInvestmentMade
    | SeatReady
    | ScenarioWon
    | ScenarioLost
    | GrantReceived
    | InvestingOpened
    | PermanentInvestmentMade
    | KitchenClosed
)
