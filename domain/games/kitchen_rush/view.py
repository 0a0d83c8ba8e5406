"""What a viewer sees. The team shares all it knows, so views differ only in `you`."""

from functools import lru_cache

from msgspec import field

from domain.games.kitchen_rush.content import EffectCard, Patron, Recipe, Rule, Sundae, TaskCard
from domain.games.kitchen_rush.pieces import (
    CardId,
    Flavour,
    Ingredient,
    Mode,
    OrderId,
    Phase,
    PlateId,
    Plates,
    ShortTerm,
    Size,
    Spice,
    Station,
    Stock,
    Store,
)
from domain.games.kitchen_rush.rules import effects
from domain.games.kitchen_rush.rules.awards import thresholds
from domain.games.kitchen_rush.rules.dishes import Lacks, is_right, is_ruined, lacks
from domain.games.kitchen_rush.rules.goals import Goal, goal
from domain.games.kitchen_rush.rules.investments import Offer, StockOffer, offers, stock_offers
from domain.games.kitchen_rush.state import (
    Account,
    Chef,
    Deck,
    DiningTable,
    Dish,
    Guest,
    Hourglass,
    Order,
    RecordSheet,
    State,
    Task,
)
from domain.values import Value, Viewer


class DishView(Value, frozen=True):
    """One part of an order: what it should be, what it is, and what it still lacks."""

    plate: PlateId
    recipe: Recipe
    size: Size | None
    ingredients: tuple[Ingredient, ...]
    spices: tuple[Spice, ...]
    scoops: tuple[Flavour, ...]
    cooked: int
    chilled: int
    melted: bool
    lacks: Lacks
    ruined: bool
    right: bool


class OrderView(Value, frozen=True):
    """An order on a player's board. While `served` it cannot be touched."""

    id: OrderId
    patron: Patron
    sundae: Sundae | None
    dishes: tuple[DishView, ...]
    served: bool
    tipped: bool
    right: bool


class ChefView(Value, frozen=True):
    """A player's board and open task."""

    seat: int
    orders: tuple[OrderView, ...]
    task: Task | None
    training: TaskCard | None
    training_used: bool


class View(Value, frozen=True, kw_only=True):
    """The whole restaurant. `scenario` is null in the combined game."""

    you: int | None
    now_ms: int
    mode: Mode
    phase: Phase
    scenario: int | None
    scenario_name: str
    rules: tuple[Rule, ...]
    attempt: int
    shift: int
    ends_at_ms: int | None
    shift_ms: int
    ready: tuple[int, ...]

    coins: int
    reputation: int
    salaries: int
    goal: Goal
    record_sheet: RecordSheet
    last_shift: Account | None

    offers: tuple[Offer, ...]
    investments_left: int
    stock_offers: tuple[StockOffer, ...]
    unstocked: tuple[Store, ...]
    short_term: tuple[ShortTerm, ...]

    spaces: dict[Station, int | None]
    """Of each open station; null for the market, which has room for all."""
    freed_at_ms: dict[Station, int] = field(default_factory=dict)
    sand_ms: dict[Station, int]
    allowances: dict[Station, int | None]
    hourglasses: tuple[Hourglass, ...]
    chefs: tuple[ChefView, ...]
    max_orders: int
    tables: tuple[DiningTable, ...]
    deck: Deck
    guests: tuple[Guest, ...]
    spent_sundaes: tuple[CardId, ...]

    stores: dict[Store, Stock]
    supply: Stock
    price: int
    crate: int
    clean_plates: Plates
    dirty_plates: Plates

    awards: tuple[EffectCard, ...]
    award_thresholds: tuple[int, ...]
    returned_awards: tuple[CardId, ...]
    specialist_cards: tuple[TaskCard, ...]
    used_specialist_cards: tuple[CardId, ...]
    event: EffectCard | None
    drawn_events: tuple[CardId, ...]


def view(state: State, viewer: Viewer, now: int) -> View:
    scenario = state.scenario
    spaces: dict[Station, int | None] = {**effects.spaces(state), "market": None}
    return View(
        you=viewer,
        now_ms=now,
        mode=state.options.mode,
        phase=state.phase,
        scenario=None if state.options.mode == "combined" else state.number,
        scenario_name=scenario.name,
        rules=scenario.rules,
        attempt=state.attempt,
        shift=state.shift,
        ends_at_ms=state.ends_at_ms,
        shift_ms=effects.shift_ms(state),
        ready=state.ready,
        coins=state.coins,
        reputation=state.reputation,
        salaries=effects.salaries(state),
        goal=goal(state),
        record_sheet=state.sheet,
        last_shift=state.last_shift,
        offers=offers(state),
        investments_left=state.investments_left,
        stock_offers=stock_offers(state),
        unstocked=state.unstocked,
        short_term=state.short_term,
        spaces=spaces,
        freed_at_ms=state.freed_at_ms,
        sand_ms={station: effects.sand_ms(state, station) for station in spaces},
        allowances={station: effects.task(state, station).left for station in spaces},
        hourglasses=state.hourglasses,
        chefs=tuple(map(_chef, range(state.players), state.chefs)),
        max_orders=state.content.board.max_orders,
        tables=state.tables,
        deck=state.deck,
        guests=state.guests,
        spent_sundaes=state.spent_sundaes,
        stores=state.stores,
        supply=state.supply,
        price=effects.price(state),
        crate=effects.crate(state),
        clean_plates=state.clean,
        dirty_plates=state.dirty,
        awards=state.awards,
        award_thresholds=thresholds(state),
        returned_awards=state.returned_awards,
        specialist_cards=state.specialist_cards,
        used_specialist_cards=state.used_specialist_cards,
        event=state.event,
        drawn_events=state.drawn_events,
    )


# A step changes one plate at most, so nearly every board and order has been shown before.


@lru_cache(maxsize=1024)
def _chef(seat: int, chef: Chef) -> ChefView:
    orders = tuple(map(_order, chef.orders))
    return ChefView(seat, orders, chef.task, chef.training, chef.training_used)


@lru_cache(maxsize=4096)
def _order(order: Order) -> OrderView:
    dishes = tuple(map(_dish, order.dishes))
    right = all(dish.right for dish in dishes)
    return OrderView(
        order.patron.id, order.patron, order.sundae, dishes, order.served, order.tipped, right
    )


def _dish(dish: Dish) -> DishView:
    return DishView(
        plate=dish.plate,
        recipe=dish.recipe,
        size=dish.size,
        ingredients=dish.ingredients,
        spices=dish.spices,
        scoops=dish.scoops,
        cooked=dish.cooked,
        chilled=dish.chilled,
        melted=dish.melted,
        lacks=lacks(dish),
        ruined=is_ruined(dish),
        right=is_right(dish),
    )
