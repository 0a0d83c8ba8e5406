"""The game's nouns, and what may be kept where."""

from typing import Annotated, Literal, get_args

from msgspec import Meta

from domain.values import doc

Ingredient = Literal["meat", "vegetables", "salad", "cheese", "cream", "fruit", "bread", "pasta"]
Spice = Literal["white", "black", "green", "cocoa", "yellow", "red"]
Flavour = Literal["vanilla", "chocolate", "strawberry"]
Food = Literal[Ingredient, Spice, Flavour]
Size = Literal["small", "medium", "large", "platter", "sundae"]

Storeroom = Literal["cold_store", "new_store", "dry_store"]
Store = Literal[Storeroom, "spice_bag", "freezer"]
Station = Literal["reception", "dining_room", Store, "stove", "fridge", "sink", "market"]

Kind = Literal["friend", "regular", "demanding", "vip", "sweet_tooth", "ice_cream_lover", "critic"]
Permanent = Literal[
    "new_plates",
    "repair_table",
    "additional_waiter",
    "repair_stove",
    "new_storeroom",
    "training",
    "first_temp",
    "second_temp",
    "specialist",
]
ShortTerm = Literal["additional_supplies", "additional_spices", "additional_time", "advertising"]
InvestmentId = Literal[Permanent, ShortTerm]

Mode = Literal["campaign", "star_kitchen", "scenario", "combined"]
Level = Literal["normal", "challenge"]
Phase = Literal["setup", "shift", "between_shifts", "investing", "finished"]
Loss = Literal["goal_missed", "salary_unpaid"]
Fault = Literal["plate", "ingredients", "spices", "cooking", "chilling", "scoops"]

INGREDIENTS: tuple[Ingredient, ...] = get_args(Ingredient)
SPICES: tuple[Spice, ...] = get_args(Spice)
FLAVOURS: tuple[Flavour, ...] = get_args(Flavour)
FOODS: tuple[Food, ...] = get_args(Food)
SIZES: tuple[Size, ...] = get_args(Size)
STOREROOMS: tuple[Storeroom, ...] = get_args(Storeroom)
STATIONS: tuple[Station, ...] = get_args(Station)
PERMANENT: tuple[Permanent, ...] = get_args(Permanent)
SHORT_TERM: tuple[ShortTerm, ...] = get_args(ShortTerm)

CHEAP_SPICES: tuple[Spice, ...] = ("white", "black", "green", "cocoa")
DEAR_SPICES: tuple[Spice, ...] = ("yellow", "red")
DESSERT_FOODS: tuple[Food, ...] = ("cream", "fruit", "cocoa")

_PERISHABLE: tuple[Food, ...] = ("meat", "vegetables", "salad", "cheese", "cream", "fruit")
HOLDS: dict[Store, tuple[Food, ...]] = {
    "cold_store": _PERISHABLE,
    "new_store": _PERISHABLE,
    "dry_store": ("bread", "pasta"),
    "spice_bag": SPICES,
    "freezer": FLAVOURS,
}


def omitted_means(default: object) -> Meta:
    """Mark a field that older exports lack, so that the schema of an import does not require it."""
    return Meta(extra_json_schema={"default": default})


SHIFTS = 4
SCENARIOS = 7
MAX_COOKING = 3
MAX_CHILLING = 2
MAX_TABLES = 12
SPECIALIST = "specialist"
"""The id of the purple hourglass."""

Stock = dict[Food, int]
Plates = dict[Size, int]

CardId = Annotated[
    str,
    Meta(pattern=r"^[a-z0-9_-]+$", max_length=40, examples=["efficient"]),
    doc("The id of a card or token."),
]
OrderId = Annotated[
    str, Meta(max_length=40, description="The id of the patron's card.", examples=["regular-3"])
]
PlateId = Annotated[
    str,
    Meta(
        max_length=48,
        description="The order's id, then `.main`, `.side` or `.sundae`.",
        examples=["regular-3.main"],
    ),
]
HourglassId = Annotated[
    str,
    Meta(max_length=16, examples=["0a", "temp-1", SPECIALIST]),
    doc("A seat's number and `a` or `b`; or `temp-1`, `temp-2` or `specialist`."),
]
TableNumber = Annotated[
    int, Meta(ge=0, lt=MAX_TABLES, description="A table, from 0.", examples=[0])
]

# Figures in events and views. They have no bounds, since the rules wrote them.
TableIndex = Annotated[int, doc("A table, from 0.")]
ScenarioIndex = Annotated[int, doc("The scenario, from 1 to 7. The combined game is 7.")]
ShiftNumber = Annotated[int, doc("The shift, from 1 to 4.")]
Price = Annotated[int, doc("The cost, in coins.")]
Earnings = Annotated[int, doc("The coins that went into the money box.")]
ReputationLost = Annotated[int, doc("The reputation that it cost.")]
FromSupply = Annotated[bool, doc("Whether what the store lacks may be taken from the supply.")]
