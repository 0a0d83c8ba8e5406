"""The ways to play."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from domain.errors import Problem, reject
from domain.games.kitchen_rush.content import Content, Count, ScenarioNumber, for_players
from domain.games.kitchen_rush.pieces import SCENARIOS, SHIFTS, Level, Mode, Permanent
from domain.ruleset import Terms
from domain.values import Form

ATTEMPTS = 20
UNATTENDED_ATTEMPTS = 5

RestaurantName = Annotated[
    str, Meta(min_length=1, max_length=60, pattern=r"^[^\x00-\x1f\x7f]*$", examples=["Chez Nous"])
]


class Options(Form, frozen=True):
    """How a game of Kitchen Rush is played."""

    mode: Mode = "campaign"
    restaurant_name: RestaurantName = "Our Restaurant"
    goal: Level = "normal"
    pace: Literal["normal", "family"] = "normal"
    max_attempts: Annotated[int, Meta(ge=1, le=100)] | None = None
    scenario: ScenarioNumber | None = None
    investments: Annotated[tuple[Permanent, ...], Meta(max_length=9)] | None = None
    coins: Count | None = None
    events: bool = False
    empty_storerooms: bool = False
    on_strike: bool = False

    @property
    def is_campaign(self) -> bool:
        return self.mode in ("campaign", "star_kitchen")


GameTerms = Terms[Options, Content]

VARIANTS = {
    "campaign": Options(max_attempts=1),
    "star_kitchen": Options(mode="star_kitchen", max_attempts=1),
    **{f"scenario_{n}": Options(mode="scenario", scenario=n) for n in range(1, SCENARIOS + 1)},
    "combined": Options(mode="combined"),
    "combined_harder": Options(
        mode="combined",
        goal="challenge",
        pace="family",
        events=True,
        empty_storerooms=True,
        on_strike=True,
    ),
}


def resolve_options(terms: GameTerms, unattended: bool) -> Options:
    options = terms.options
    reject(_problems(options), under="options")
    if options.events and len(terms.content.events) < SHIFTS:
        reject([Problem("content.events", f"The events option needs {SHIFTS} events.")])
    if options.max_attempts is None:
        options = replace(options, max_attempts=UNATTENDED_ATTEMPTS if unattended else ATTEMPTS)
    if options.mode == "star_kitchen":
        return replace(options, goal="challenge")
    if options.mode == "scenario":
        number = options.scenario or 1
        start = terms.content.scenarios[number - 1].start
        coins = for_players(start.coins, terms.players)
        return replace(
            options,
            scenario=number,
            investments=start.investments if options.investments is None else options.investments,
            coins=coins if options.coins is None else options.coins,
        )
    return options


def investment_problems(investments: tuple[Permanent, ...]) -> Iterator[Problem]:
    if len(set(investments)) < len(investments):
        yield Problem("investments", "Each investment can be made only once.")
    if "second_temp" in investments and "first_temp" not in investments:
        yield Problem("investments", "second_temp needs first_temp.")


def _problems(options: Options) -> Iterator[Problem]:
    for name in ("scenario", "investments", "coins"):
        if options.mode != "scenario" and getattr(options, name) is not None:
            yield Problem(name, 'Only for "mode": "scenario".')
    for name in ("events", "empty_storerooms", "on_strike"):
        if options.mode != "combined" and getattr(options, name):
            yield Problem(name, 'Only for "mode": "combined".')
    yield from investment_problems(options.investments or ())
