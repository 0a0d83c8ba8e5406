"""Why a well-formed content pack cannot be played."""

from collections import Counter
from collections.abc import Iterator, Sequence

from domain.errors import Problem
from domain.games.kitchen_rush.content import Content, EffectCard, Measure, Patron, Scenario
from domain.games.kitchen_rush.options import investment_problems
from domain.games.kitchen_rush.pieces import (
    FOODS,
    PERMANENT,
    SHORT_TERM,
    SIZES,
    STATIONS,
    Food,
    Kind,
)
from domain.games.kitchen_rush.rules.goals import COUNTS
from domain.games.kitchen_rush.rules.setup import FIRST_PATRONS, in_play
from domain.games.kitchen_rush.state import Guest

STARS: dict[Kind, tuple[int, ...]] = {
    "friend": (0,),
    "regular": (0,),
    "demanding": (1,),
    "vip": (2,),
    "sweet_tooth": (0, 1),
    "ice_cream_lover": (0, 1),
    "critic": (3,),
}
CARDS = ("patrons", "sundaes", "awards", "training_cards", "specialist_cards", "events")


def content_problems(content: Content) -> Iterator[Problem]:
    if gaps := list(_gaps(content)):
        yield from gaps
        return
    yield from _cards(content)
    for index, patron in enumerate(content.patrons):
        yield from (problem.under(f"patrons[{index}]") for problem in _patron(content, patron))
    for index, scenario in enumerate(content.scenarios):
        yield from (
            problem.under(f"scenarios[{index}]") for problem in _scenario(content, scenario)
        )
    yield from (problem.under("combined") for problem in _scenario(content, content.combined))


def _gaps(content: Content) -> Iterator[Problem]:
    tables: dict[str, tuple[Sequence[str], Sequence[str]]] = {
        "board.spaces": (list(content.board.spaces), [s for s in STATIONS if s != "market"]),
        "supply": ([row.food for row in content.supply], FOODS),
        "plates": ([row.size for row in content.plates], SIZES),
        "investments": ([row.id for row in content.investments], PERMANENT + SHORT_TERM),
    }
    for path, (listed, wanted) in tables.items():
        if sorted(listed) != sorted(wanted):
            yield Problem(path, f"List each of these once: {', '.join(wanted)}.")
    for station, spaces in content.board.spaces.items():
        if not all(spaces):
            yield Problem(f"board.spaces.{station}", "A station needs at least one space.")
    if not any(title.score == 0 for title in content.titles):
        yield Problem("titles", "One title must start at a score of 0.")


def _cards(content: Content) -> Iterator[Problem]:
    for name in CARDS:
        seen = set()
        for index, card in enumerate(getattr(content, name)):
            if card.id in seen:
                yield Problem(f"{name}[{index}].id", f"{card.id} is used twice.")
            seen.add(card.id)
    if len(content.sundaes) < 2:
        yield Problem("sundaes", "Sundaes are sold two at a time.")
    for index, training in enumerate(content.training_cards):
        if training.allowance is None:
            path = f"training_cards[{index}].allowance"
            yield Problem(path, "No sand ends a training card's task, so it needs an allowance.")
    for index, award in enumerate(content.awards):
        yield from (p.under(f"awards[{index}]") for p in _effects(award, barred="spaces"))
    for index, event in enumerate(content.events):
        yield from (p.under(f"events[{index}]") for p in _effects(event, barred="specialist_cards"))


def _effects(card: EffectCard, barred: str) -> Iterator[Problem]:
    for index, effect in enumerate(card.effects):
        path = f"effects[{index}]"
        if effect.lever == barred:
            yield Problem(f"{path}.lever", f"This kind of card cannot move {barred}.")
        if effect.station and effect.lever not in ("spaces", "allowance", "sand_seconds"):
            yield Problem(f"{path}.station", f"{effect.lever} does not depend on the station.")
        if effect.kind and effect.lever != "bill":
            yield Problem(f"{path}.kind", f"{effect.lever} does not depend on the patron.")


def _food(patron: Patron) -> Counter[Food]:
    return Counter(f for d in patron.dishes for f in (*d.ingredients, *d.spices, *d.scoops))


def _patron(content: Content, patron: Patron) -> Iterator[Problem]:
    if patron.reputation not in STARS[patron.kind]:
        stars = " or ".join(map(str, STARS[patron.kind]))
        yield Problem("reputation", f"A patron of kind {patron.kind} brings {stars}.")
    parts = 2 if patron.kind in ("vip", "critic") else 1
    if len(patron.dishes) != parts:
        yield Problem("dishes", f"A patron of kind {patron.kind} orders {parts}.")
    if any(recipe.size == "sundae" for recipe in patron.dishes):
        yield Problem("dishes", "Only a sundae token asks for a sundae plate.")
    sizes = Counter(recipe.size for recipe in patron.dishes)
    for plates in content.plates:
        if sizes[plates.size] > min(plates.clean) + plates.dirty:
            yield Problem("dishes", f"There are too few {plates.size} plates for this order.")
    food = _food(patron)
    for supply in content.supply:
        if food[supply.food] > supply.pieces:
            yield Problem("dishes", f"The supply has too little {supply.food} for this order.")


def _scenario(content: Content, scenario: Scenario) -> Iterator[Problem]:
    yield from (p.under("start") for p in investment_problems(scenario.start.investments))
    deck = scenario.deck
    kinds = [kind for pile in deck.piles for kind in pile.kinds]
    if "critic" in kinds or len(set(kinds)) < len(kinds):
        yield Problem("deck.piles", "A kind belongs to one pile at most, and critics to none.")
    for index, pile in enumerate(deck.piles):
        if pile.cards > (there := sum(p.kind in pile.kinds for p in content.patrons)):
            yield Problem(f"deck.piles[{index}].cards", f"The pack has only {there} such patrons.")
    if max(deck.critics) > (there := sum(p.kind == "critic" for p in content.patrons)):
        yield Problem("deck.critics", f"The pack has only {there} critics.")
    if sum(pile.cards for pile in deck.piles) < max(FIRST_PATRONS, *deck.critics_among):
        yield Problem("deck.piles", "Too few cards to seat two and shuffle the critics in.")

    if any(deck.critics):
        kinds.append("critic")
    dealt = [patron for patron in content.patrons if patron.kind in kinds]
    for patron in dealt:
        chilled = any(recipe.chill for recipe in patron.dishes) and "desserts" not in scenario.rules
        if chilled or not all(in_play(scenario, food) for food in _food(patron)):
            yield Problem("deck", f"{patron.id} orders something that this scenario lacks.")
    for level, needs in (("normal", scenario.normal), ("challenge", scenario.challenge)):
        for measure, figures in needs.items():
            if not _is_within_reach(scenario, dealt, measure, figures):
                yield Problem(f"{level}.{measure}", "This scenario's deck cannot give so many.")


def _is_within_reach(
    scenario: Scenario, dealt: list[Patron], measure: Measure, figures: tuple[int, int, int]
) -> bool:
    if measure not in COUNTS:
        return True
    sundaes = "ice_cream" in scenario.rules
    kinds = [
        p.kind for p in dealt if COUNTS[measure](Guest(p.id, 0, p.kind, p.reputation, sundaes))
    ]
    in_piles = sum(
        min(p.cards, sum(kind in p.kinds for kind in kinds)) for p in scenario.deck.piles
    )
    return all(
        need * (players if scenario.each_player else 1)
        <= in_piles + min(critics, kinds.count("critic"))
        for players, need, critics in zip((2, 3, 4), figures, scenario.deck.critics, strict=True)
    )
