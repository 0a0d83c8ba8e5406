"""A game at one moment.

It holds no secret. A face-down stack is the cards that have not been seen, and a draw picks one of
them at random, which gives the same odds as shuffling first.
"""

from typing import Annotated, Literal

from msgspec import field

from domain.games.kitchen_rush.content import (
    Content,
    EffectCard,
    Patron,
    Pile,
    Recipe,
    Scenario,
    Sundae,
    TaskCard,
)
from domain.games.kitchen_rush.options import Options
from domain.games.kitchen_rush.pieces import (
    CardId,
    Fault,
    Flavour,
    HourglassId,
    Ingredient,
    Kind,
    Loss,
    OrderId,
    Permanent,
    Phase,
    PlateId,
    Plates,
    ShortTerm,
    Size,
    Spice,
    Station,
    Stock,
    Store,
    omitted_means,
)
from domain.values import Value


class Hourglass(Value, frozen=True):
    """A worker. One with no `owner` is shared; one with no `station` has run out."""

    id: HourglassId
    owner: int | None
    station: Station | None = None
    ends_at_ms: int | None = None
    on_strike: bool = False


class Task(Value, frozen=True):
    """What a player may do at a station: `left` more actions, or any number if that is null."""

    station: Station
    left: int | None
    hourglass: HourglassId | None = None
    from_supply: bool = False
    only: Literal["greet", "throw_out"] | None = None
    newcomers: Annotated[tuple[OrderId, ...], omitted_means([])] = ()


class Dish(Value, frozen=True, cache_hash=True):
    """One part of an order. Until it has a plate, `size` is null."""

    plate: PlateId
    recipe: Recipe
    size: Size | None = None
    ingredients: tuple[Ingredient, ...] = ()
    spices: tuple[Spice, ...] = ()
    scoops: tuple[Flavour, ...] = ()
    cooked: int = 0
    chilled: int = 0
    melted: bool = False


class Order(Value, frozen=True, cache_hash=True):
    """A patron's card on a player's board."""

    patron: Patron
    sundae: Sundae | None
    dishes: tuple[Dish, ...]
    served: bool = False
    tipped: bool = False


class Chef(Value, frozen=True, cache_hash=True):
    """A player's board."""

    orders: tuple[Order, ...] = ()
    task: Task | None = None
    training: TaskCard | None = None
    training_used: bool = False


class DiningTable(Value, frozen=True):
    """A table in the dining room, and whoever waits there to order."""

    patron: Patron | None = None
    sundae: Sundae | None = None


class Deck(Value, frozen=True):
    """What is left of the patron deck. Its `critics` are among the next `critics_within` cards."""

    piles: tuple[Pile, ...] = ()
    critics: int = 0
    critics_within: int = 0
    thrown_out: tuple[OrderId, ...] = ()
    reshuffled: tuple[OrderId, ...] = ()

    @property
    def size(self) -> int:
        return sum(pile.cards for pile in self.piles) + self.critics + len(self.reshuffled)


class Guest(Value, frozen=True, cache_hash=True):
    """A patron who has paid, and the seat that took the order."""

    order: OrderId
    seat: int
    kind: Kind
    reputation: int
    sundae: bool


class Verdict(Value, frozen=True):
    """How an order was judged. One with no faults was right."""

    seat: int
    order: OrderId
    name: str
    faults: tuple[Fault, ...]
    coins: int
    reputation: int


class Account(Value, frozen=True):
    """The reckoning at the end of a shift, in the order in which it was made."""

    scenario: int
    shift: int
    orders: tuple[Verdict, ...] = ()
    free_drinks: int = 0
    lost_to_critics: int = 0
    specialist_fees: int = 0
    salaries: int = 0
    outcome: Literal["goal_reached", Loss] | None = None
    shortfall: int = 0


class RecordSheet(Value, frozen=True):
    """What carries over between scenarios. `reputation` has an entry for each one won."""

    restaurant_name: str
    coins: int
    investments: tuple[Permanent, ...] = ()
    reputation: tuple[int, ...] = ()
    grants: tuple[int, ...] = ()
    """The scenarios whose grant has been received."""


class State(Value, frozen=True, kw_only=True):
    players: int
    options: Options
    content: Content
    sheet: RecordSheet
    number: int
    """The scenario's number. The combined game uses the last scenario's cards."""
    attempt: int = 0
    phase: Phase = "setup"
    ready: tuple[int, ...] = ()
    investments_left: int = 0
    last_shift: Account | None = None

    # All the rest is laid out afresh for each attempt.
    shift: int = 1
    ends_at_ms: int | None = None
    coins: int = 0
    reputation: int = 0
    short_term: tuple[ShortTerm, ...] = ()
    unstocked: tuple[Store, ...] = ()
    """What a Star Kitchen has yet to pay for."""
    spaces: dict[Station, int] = field(default_factory=dict)
    freed_at_ms: dict[Station, int] = field(default_factory=dict)
    hourglasses: tuple[Hourglass, ...] = ()
    chefs: tuple[Chef, ...] = ()
    tables: tuple[DiningTable, ...] = ()
    deck: Deck = Deck()
    guests: tuple[Guest, ...] = ()
    stores: dict[Store, Stock] = field(default_factory=dict)
    supply: Stock = field(default_factory=dict)
    clean: Plates = field(default_factory=dict)
    dirty: Plates = field(default_factory=dict)
    spent_sundaes: tuple[CardId, ...] = ()
    awards: tuple[EffectCard, ...] = ()
    returned_awards: tuple[CardId, ...] = ()
    """The last is on top of the stack."""
    specialist_cards: tuple[TaskCard, ...] = ()
    used_specialist_cards: tuple[CardId, ...] = ()
    event: EffectCard | None = None
    drawn_events: tuple[CardId, ...] = ()

    @property
    def scenario(self) -> Scenario:
        if self.options.mode == "combined":
            return self.content.combined
        return self.content.scenarios[self.number - 1]
