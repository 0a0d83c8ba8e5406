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
    FromSupply,
    Ingredient,
    InvestmentId,
    Kind,
    Permanent,
    Size,
    Spice,
    Station,
)
from domain.ruleset import MAX_PIECES
from domain.values import Form, doc

MIN_PLAYERS, MAX_PLAYERS = 2, 4

Name = Annotated[str, Meta(min_length=1, max_length=80), doc("The name to show.")]
Text = Annotated[str, Meta(min_length=1, max_length=300), doc("What it does, in words.")]
Count = Annotated[int, Meta(ge=0, le=MAX_PIECES)]
ScenarioNumber = Annotated[int, Meta(ge=1, le=SCENARIOS)]
ByPlayers = Annotated[tuple[Count, Count, Count], Meta(description="For 2, 3 and 4 players.")]
FirstScenario = Annotated[ScenarioNumber, doc("The first scenario in which it is drawn.")]
House = Annotated[bool, doc("Whether the entry is invented, and not from the printed game.")]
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

    size: Annotated[Size, doc("The plate's size.")]
    ingredients: Annotated[tuple[Ingredient, ...], Few, doc("One entry for each piece.")] = ()
    spices: Annotated[tuple[Spice, ...], Few, doc("One entry for each piece.")] = ()
    cook: Annotated[int, Meta(ge=0, le=MAX_COOKING), doc("The levels of cooking.")] = 0
    chill: Annotated[int, Meta(ge=0, le=MAX_CHILLING), doc("The levels of chilling.")] = 0
    scoops: Annotated[tuple[Flavour, ...], Few, doc("One entry for each scoop.")] = ()


class Patron(Form, frozen=True):
    """A guest's card. `reputation` is its printed stars."""

    id: CardId
    name: Name
    kind: Annotated[Kind, doc("The patron's class.")]
    coins: Annotated[Count, doc("What a right order pays.")]
    dishes: Annotated[
        tuple[Recipe, ...],
        Meta(min_length=1, max_length=2),
        doc("The main dish, then any side dish."),
    ]
    reputation: Annotated[
        int, Meta(ge=0, le=3), doc("The stars: won if it is right, lost if not.")
    ] = 0
    house: House = False


class Sundae(Form, frozen=True):
    """A sundae token: the scoops that it asks for and what they add to the bill."""

    id: CardId
    scoops: Annotated[
        tuple[Flavour, ...], Meta(min_length=1, max_length=12), doc("One entry for each scoop.")
    ]
    coins: Annotated[Count, doc("What it adds to the bill.")]
    house: House = False


class Effect(Form, frozen=True):
    """Moves one figure of the rules, at one station or for one kind of patron if it names one."""

    lever: Annotated[Lever, doc("The figure to move.")]
    amount: Annotated[int, Meta(ge=-120, le=120), doc("What is added to the figure.")]
    station: Annotated[Station | None, doc("The one station affected. Null for all.")] = None
    kind: Annotated[Kind | None, doc("The one class of patron affected. Null for all.")] = None


class EffectCard(Form, frozen=True):
    """An award or an event, in force for as long as it lies face up."""

    id: CardId
    name: Name
    text: Text
    effects: Annotated[
        tuple[Effect, ...], Meta(min_length=1, max_length=12), doc("The figures that it moves.")
    ]
    from_scenario: FirstScenario = 1
    requires: Annotated[Permanent | None, doc("A needed investment.")] = None
    house: House = False


class TaskCard(Form, frozen=True):
    """A training or specialist card: a task on special terms, once a shift."""

    id: CardId
    name: Name
    text: Text
    station: Annotated[Station, doc("Where the task is done.")]
    allowance: Annotated[
        Annotated[int, Meta(ge=1, le=MAX_PIECES)] | None,
        doc("The actions that it allows. Null for any number."),
    ] = None
    from_supply: FromSupply = False
    from_scenario: FirstScenario = 1
    house: House = False


class Board(Form, frozen=True):
    """The restaurant in good repair."""

    tables: Annotated[
        int, Meta(ge=4, le=MAX_TABLES), doc("The tables, before 2, 1 or 0 are reserved.")
    ]
    max_orders: Annotated[int, Meta(ge=1, le=12), doc("The most orders that a player may hold.")]
    spaces: Annotated[
        dict[Station, ByPlayers], doc("Of every station but the market, for 2, 3 and 4 players.")
    ]
    award_thresholds: Annotated[
        tuple[ByPlayers, ...], Meta(max_length=3), doc("The reputation that wins each award.")
    ]
    house: House = False


class FoodSupply(Form, frozen=True):
    """How much of a food is in the box, and how much each store that holds it starts with."""

    food: Annotated[Food, doc("An ingredient, spice or flavour.")]
    pieces: Annotated[Count, doc("How many are in the box.")]
    start: Annotated[ByPlayers, doc("Each store's opening stock, for 2, 3 and 4 players.")]
    house: House = False


class PlateSupply(Form, frozen=True):
    """The plates of one size at the start of a scenario."""

    size: Annotated[Size, doc("The plates' size.")]
    clean: Annotated[ByPlayers, doc("In the cupboard, for 2, 3 and 4 players.")]
    dirty: Annotated[Count, doc("By the sink.")]
    house: House = False


class Investment(Form, frozen=True):
    """Something to spend coins on, once `after_scenario` has been won."""

    id: Annotated[InvestmentId, doc("Which investment this is.")]
    name: Name
    text: Text
    cost: Annotated[ByPlayers, doc("In coins, for 2, 3 and 4 players.")]
    after_scenario: Annotated[ScenarioNumber, doc("The scenario to win before it is offered.")]


class Pile(Form, frozen=True):
    """So many cards, picked at random from all the patrons of these kinds."""

    kinds: Annotated[
        tuple[Kind, ...],
        Meta(min_length=1, max_length=7),
        doc("The classes of patron to pick from."),
    ]
    cards: Annotated[Count, doc("How many cards.")]


class DeckPlan(Form, frozen=True):
    """Piles shuffled together, with `critics` then shuffled into the top `critics_among` cards."""

    piles: Annotated[
        tuple[Pile, ...], Meta(min_length=1, max_length=7), doc("The patrons other than critics.")
    ]
    critics: Annotated[ByPlayers, doc("How many, for 2, 3 and 4 players.")] = (0, 0, 0)
    critics_among: Annotated[
        ByPlayers, doc("How many cards they join, for 2, 3 and 4 players.")
    ] = (0, 0, 0)
    house: House = False


class Start(Form, frozen=True):
    """What a team brings when it has no earlier scenario behind it."""

    coins: Annotated[ByPlayers, doc("In the money box, for 2, 3 and 4 players.")]
    investments: Annotated[
        tuple[Permanent, ...], Meta(max_length=9), doc("Those already made.")
    ] = ()
    house: House = False


class Scenario(Form, frozen=True):
    """One chapter of the story, or the combined game."""

    name: Name
    rules: Annotated[tuple[Rule, ...], Few, doc("The rules in force.")]
    defects: Annotated[tuple[Defect, ...], Few, doc("What is broken until it is repaired.")]
    deck: Annotated[DeckPlan, doc("How the patron deck is built.")]
    start: Annotated[Start, doc("For a game that begins with this scenario.")]
    normal: Annotated[dict[Measure, ByPlayers], doc("The Normal goal, for 2, 3 and 4 players.")]
    challenge: Annotated[
        dict[Measure, ByPlayers], doc("The Challenge goal, for 2, 3 and 4 players.")
    ]
    each_player: Annotated[bool, doc("Whether every player must reach the goal alone.")] = False
    grant: Annotated[
        Count, doc("Coins that a campaign receives first, with a chance to invest.")
    ] = 0


class Office(Form, frozen=True):
    """What the combined game sells between shifts, at the investments' prices."""

    sells: Annotated[
        tuple[Literal["repair_stove", "additional_waiter", "first_temp", "second_temp"], ...],
        Few,
        doc("The investments on offer."),
    ] = ()
    house: House = False


class Title(Form, frozen=True):
    """What a final score of at least `score` earns."""

    score: Annotated[Count, doc("The lowest score that earns it.")]
    title: Annotated[Name, doc("What the restaurant is then called.")]


class Content(Form, frozen=True):
    """A Kitchen Rush content pack."""

    board: Annotated[Board, doc("The tables, the stations and the awards' thresholds.")]
    supply: Annotated[tuple[FoodSupply, ...], Many, doc("One entry for each food.")]
    plates: Annotated[tuple[PlateSupply, ...], Many, doc("One entry for each size.")]
    investments: Annotated[tuple[Investment, ...], Many, doc("One entry for each investment.")]
    star_kitchen_stock_cost: Annotated[
        ByPlayers, doc("The price of filling a store, for 2, 3 and 4 players.")
    ]
    scenarios: Annotated[
        tuple[Scenario, ...],
        Meta(min_length=SCENARIOS, max_length=SCENARIOS),
        doc("The campaign's seven chapters, in order."),
    ]
    combined: Annotated[Scenario, doc("The game with every rule and no story.")]
    titles: Annotated[tuple[Title, ...], Many, doc("What a campaign's score earns.")]
    patrons: Annotated[tuple[Patron, ...], Many, doc("Every patron's card.")]
    sundaes: Annotated[tuple[Sundae, ...], Many, doc("The sundae tokens.")]
    awards: Annotated[tuple[EffectCard, ...], Many, doc("The cards that reputation wins.")]
    training_cards: Annotated[tuple[TaskCard, ...], Many, doc("The cards that `training` deals.")]
    specialist_cards: Annotated[
        tuple[TaskCard, ...], Many, doc("The cards that `specialist` turns up.")
    ]
    events: Annotated[tuple[EffectCard, ...], Many, doc("The cards for the `events` option.")]
    office: Annotated[Office, doc("The combined game's office.")] = Office()
