"""Laying out the restaurant for an attempt at a scenario."""

from collections.abc import Mapping

from msgspec.structs import replace

from domain.games.kitchen_rush.content import DeckPlan, Defect, Scenario, for_players
from domain.games.kitchen_rush.events import GameStep
from domain.games.kitchen_rush.events.campaign import KitchenSetUp, StoreFilled, TrainingDealt
from domain.games.kitchen_rush.events.floor import PatronSeated
from domain.games.kitchen_rush.pieces import (
    DESSERT_FOODS,
    FLAVOURS,
    HOLDS,
    SPECIALIST,
    STOREROOMS,
    Food,
    Permanent,
    Plates,
    Station,
    Store,
)
from domain.games.kitchen_rush.rules.awards import lay_out_specialist_cards
from domain.games.kitchen_rush.rules.stacks import draw_patron, draw_task_card
from domain.games.kitchen_rush.state import Deck, Hourglass, State

FIRST_PATRONS = 2
RESERVED_TABLES = (2, 1, 0)
REPAIRS: dict[Defect, Permanent] = {
    "stove": "repair_stove",
    "table": "repair_table",
    "waiter": "additional_waiter",
    "storeroom": "new_storeroom",
}
HIRES: dict[Permanent, str] = {
    "first_temp": "temp-1",
    "second_temp": "temp-2",
    "specialist": SPECIALIST,
}


def begin(step: GameStep) -> None:
    set_up(step, step.state.number, attempt=1)


def set_up(step: GameStep, number: int, attempt: int) -> None:
    step.emit(layout(replace(step.state, number=number, attempt=attempt)))
    for store in HOLDS:
        if store in step.state.stores and store not in step.state.unstocked:
            fill(step, store)
    for table in range(min(FIRST_PATRONS, len(step.state.tables))):
        step.emit(PatronSeated(table, draw_patron(step), coins=1))
    if "training" in step.state.sheet.investments:
        _deal_training(step)
    lay_out_specialist_cards(step)


def layout(state: State) -> KitchenSetUp:
    """Build the empty restaurant for this scenario and record sheet."""
    spaces = _spaces(state)
    stores = tuple(store for store in HOLDS if store in spaces)
    tables = state.content.board.tables - for_players(RESERVED_TABLES, state.players)
    clean, dirty = _plates(state)
    return KitchenSetUp(
        scenario=state.number,
        attempt=state.attempt,
        coins=state.sheet.coins,
        tables=tables - _has_defect(state, "table"),
        spaces=spaces,
        hourglasses=_hourglasses(state),
        stores=stores,
        unstocked=tuple(store for store in stores if _must_pay_for(state, store)),
        supply={s.food: s.pieces for s in state.content.supply if in_play(state.scenario, s.food)},
        clean=clean,
        dirty=dirty,
        deck=_deck(state.scenario.deck, state.players),
    )


def in_play(scenario: Scenario, food: Food) -> bool:
    if food in FLAVOURS:
        return "ice_cream" in scenario.rules
    return food not in DESSERT_FOODS or "desserts" in scenario.rules


def fill(step: GameStep, store: Store) -> None:
    """Give a store its opening stock."""
    state = step.state
    empty = "empty_storerooms" in state.scenario.rules or state.options.empty_storerooms
    if not (empty and store in STOREROOMS):
        add(
            step, store, {s.food: for_players(s.start, state.players) for s in state.content.supply}
        )


def add(step: GameStep, store: Store, amounts: Mapping[Food, int]) -> None:
    """Move to a store those of these foods that it holds, as far as the supply goes."""
    supply = step.state.supply
    food = {f: min(amounts[f], supply[f]) for f in HOLDS[store] if f in supply}
    step.emit(StoreFilled(store, food))


def _has_defect(state: State, defect: Defect) -> bool:
    return defect in state.scenario.defects and REPAIRS[defect] not in state.sheet.investments


def _spaces(state: State) -> dict[Station, int]:
    rules = state.scenario.rules
    spaces = {s: for_players(n, state.players) for s, n in state.content.board.spaces.items()}
    spaces["dining_room"] -= _has_defect(state, "waiter")
    spaces["stove"] -= _has_defect(state, "stove")
    if "failed_electrics" in rules:
        spaces["stove"] -= 1
        spaces.update(dict.fromkeys(STOREROOMS, 1))
    closed = {
        "new_store": _has_defect(state, "storeroom"),
        "fridge": "desserts" not in rules,
        "freezer": "ice_cream" not in rules,
    }
    return {station: max(1, n) for station, n in spaces.items() if not closed.get(station)}


def _hourglasses(state: State) -> tuple[Hourglass, ...]:
    own = [
        Hourglass(f"{seat}{letter}", seat, on_strike=state.options.on_strike and letter == "b")
        for seat in range(state.players)
        for letter in "ab"
    ]
    hired = [Hourglass(glass, None) for by, glass in HIRES.items() if by in state.sheet.investments]
    return (*own, *hired)


def _plates(state: State) -> tuple[Plates, Plates]:
    sundaes = "ice_cream" in state.scenario.rules
    sets = [plates for plates in state.content.plates if sundaes or plates.size != "sundae"]
    extra = "new_plates" in state.sheet.investments
    clean = {plates.size: for_players(plates.clean, state.players) + extra for plates in sets}
    return clean, {plates.size: plates.dirty for plates in sets}


def _must_pay_for(state: State, store: Store) -> bool:
    """Bread and pasta are free, and so are the spices when the storerooms start empty."""
    return (
        state.options.mode == "star_kitchen"
        and store != "dry_store"
        and "empty_storerooms" not in state.scenario.rules
    )


def _deck(plan: DeckPlan, players: int) -> Deck:
    critics = for_players(plan.critics, players)
    within = critics + for_players(plan.critics_among, players) if critics else 0
    return Deck(plan.piles, critics, within)


def _deal_training(step: GameStep) -> None:
    for seat in range(step.state.players):
        dealt = [chef.training for chef in step.state.chefs]
        if card := draw_task_card(step, step.state.content.training_cards, dealt):
            step.emit(TrainingDealt(seat, card))
