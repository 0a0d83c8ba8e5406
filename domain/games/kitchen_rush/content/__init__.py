"""The shape of a content pack: cards, recipes, scenarios, goals and costs."""

from typing import Annotated, Literal

from msgspec import Meta

from domain.games.kitchen_rush.pieces import (
    MAX_CHILLING,
    MAX_COOKING,
    MAX_TABLES,
    SCENARIOS,
    CardId,
    Flavour,
    Food,
    Ingredient,
    InvestmentId,
    Kind,
    Permanent,
    Size,
    Spice,
    Station,
)
from domain.ruleset import MAX_PIECES
from domain.values import Form

MIN_PLAYERS, MAX_PLAYERS = 2, 4

Name = Annotated[str, Meta(min_length=1, max_length=80)]
Text = Annotated[str, Meta(min_length=1, max_length=300)]
Count = Annotated[int, Meta(ge=0, le=MAX_PIECES)]
ScenarioNumber = Annotated[int, Meta(ge=1, le=SCENARIOS)]
ByPlayers = Annotated[tuple[Count, Count, Count], Meta(description="For 2, 3 and 4 players.")]
Few = Meta(max_length=12)
Many = Meta(max_length=MAX_PIECES)

Rule = Literal[
    "early_win",
    "empty_storerooms",
    "failed_electrics",
    "reputation",
    "throwing_out",
    "serving",
    "desserts",
    "ice_cream",
]
Defect = Literal["stove", "table", "waiter", "storeroom"]
Measure = Literal[
    "coins",
    "reputation",
    "guests",
    "demanding_guests",
    "sweet_tooth_guests",
    "critics",
    "sundaes",
    "no_star_guests",
    "one_star_guests",
    "two_star_guests",
]
Lever = Literal[
    "shift_seconds",
    "sand_seconds",
    "spaces",
    "allowance",
    "drink",
    "tip",
    "bill",
    "sundae_bill",
    "free_drink",
    "price",
    "crate",
    "salaries",
    "specialist_cards",
]


def for_players(figures: tuple[int, int, int], players: int) -> int:
    return figures[players - 2]


class Recipe(Form, frozen=True):
    """What must be on one plate."""

    size: Size
    ingredients: Annotated[tuple[Ingredient, ...], Few] = ()
    spices: Annotated[tuple[Spice, ...], Few] = ()
    cook: Annotated[int, Meta(ge=0, le=MAX_COOKING)] = 0
    chill: Annotated[int, Meta(ge=0, le=MAX_CHILLING)] = 0
    scoops: Annotated[tuple[Flavour, ...], Few] = ()


class Patron(Form, frozen=True):
    """A guest's card. `reputation` is its printed stars."""

    id: CardId
    name: Name
    kind: Kind
    coins: Count
    dishes: Annotated[tuple[Recipe, ...], Meta(min_length=1, max_length=2)]
    reputation: Annotated[int, Meta(ge=0, le=3)] = 0
    house: bool = False


class Sundae(Form, frozen=True):
    """A sundae token: the scoops that it asks for and what they add to the bill."""

    id: CardId
    scoops: Annotated[tuple[Flavour, ...], Meta(min_length=1, max_length=12)]
    coins: Count
    house: bool = False


class Effect(Form, frozen=True):
    """Moves one figure of the rules, at one station or for one kind of patron if it names one."""

    lever: Lever
    amount: Annotated[int, Meta(ge=-120, le=120)]
    station: Station | None = None
    kind: Kind | None = None


class EffectCard(Form, frozen=True):
    """An award or an event, in force for as long as it lies face up."""

    id: CardId
    name: Name
    text: Text
    effects: Annotated[tuple[Effect, ...], Meta(min_length=1, max_length=12)]
    from_scenario: ScenarioNumber = 1
    requires: Permanent | None = None
    house: bool = False


class TaskCard(Form, frozen=True):
    """A training or specialist card: a task on special terms, once a shift."""

    id: CardId
    name: Name
    text: Text
    station: Station
    allowance: Annotated[int, Meta(ge=1, le=MAX_PIECES)] | None = None
    """Null for any number."""
    from_supply: bool = False
    """What the store lacks may be taken from the general supply."""
    from_scenario: ScenarioNumber = 1
    house: bool = False


class Board(Form, frozen=True):
    """The restaurant in good repair."""

    tables: Annotated[int, Meta(ge=4, le=MAX_TABLES)]
    max_orders: Annotated[int, Meta(ge=1, le=12)]
    spaces: dict[Station, ByPlayers]
    """Of every station but the market, which has room for all."""
    award_thresholds: Annotated[tuple[ByPlayers, ...], Meta(max_length=3)]
    house: bool = False


class FoodSupply(Form, frozen=True):
    """How much of a food is in the box, and how much each store that holds it starts with."""

    food: Food
    pieces: Count
    start: ByPlayers
    house: bool = False


class PlateSupply(Form, frozen=True):
    """The plates of one size at the start of a scenario."""

    size: Size
    clean: ByPlayers
    dirty: Count
    house: bool = False


class Investment(Form, frozen=True):
    """Something to spend coins on, once `after_scenario` has been won."""

    id: InvestmentId
    name: Name
    text: Text
    cost: ByPlayers
    after_scenario: ScenarioNumber


class Pile(Form, frozen=True):
    """So many cards, picked at random from all the patrons of these kinds."""

    kinds: Annotated[tuple[Kind, ...], Meta(min_length=1, max_length=7)]
    cards: Count


class DeckPlan(Form, frozen=True):
    """Piles shuffled together, with `critics` then shuffled into the top `critics_among` cards."""

    piles: Annotated[tuple[Pile, ...], Meta(min_length=1, max_length=7)]
    critics: ByPlayers = (0, 0, 0)
    critics_among: ByPlayers = (0, 0, 0)
    house: bool = False


class Start(Form, frozen=True):
    """What a team brings when it has no earlier scenario behind it."""

    coins: ByPlayers
    investments: Annotated[tuple[Permanent, ...], Meta(max_length=9)] = ()
    house: bool = False


class Scenario(Form, frozen=True):
    """One chapter of the story, or the combined game."""

    name: Name
    rules: Annotated[tuple[Rule, ...], Few]
    defects: Annotated[tuple[Defect, ...], Few]
    deck: DeckPlan
    start: Start
    normal: dict[Measure, ByPlayers]
    challenge: dict[Measure, ByPlayers]
    each_player: bool = False
    """Whether every player must reach the goal with the orders that they took."""
    grant: Count = 0
    """Coins that a campaign receives first, with one more chance to invest."""


class Office(Form, frozen=True):
    """What the combined game sells between shifts, at the investments' prices."""

    sells: Annotated[
        tuple[Literal["repair_stove", "additional_waiter", "first_temp", "second_temp"], ...], Few
    ] = ()
    house: bool = False


class Title(Form, frozen=True):
    """What a final score of at least `score` earns."""

    score: Count
    title: Name


class Content(Form, frozen=True):
    """A Kitchen Rush content pack."""

    board: Board
    supply: Annotated[tuple[FoodSupply, ...], Many]
    plates: Annotated[tuple[PlateSupply, ...], Many]
    investments: Annotated[tuple[Investment, ...], Many]
    star_kitchen_stock_cost: ByPlayers
    scenarios: Annotated[tuple[Scenario, ...], Meta(min_length=SCENARIOS, max_length=SCENARIOS)]
    combined: Scenario
    titles: Annotated[tuple[Title, ...], Many]
    patrons: Annotated[tuple[Patron, ...], Many]
    sundaes: Annotated[tuple[Sundae, ...], Many]
    awards: Annotated[tuple[EffectCard, ...], Many]
    training_cards: Annotated[tuple[TaskCard, ...], Many]
    specialist_cards: Annotated[tuple[TaskCard, ...], Many]
    events: Annotated[tuple[EffectCard, ...], Many]
    office: Office = Office()
