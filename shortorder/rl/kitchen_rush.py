"""Encode Kitchen Rush. Orders and plates are identified by their place on the viewer's board."""

from collections.abc import Iterator, Mapping
from itertools import combinations, combinations_with_replacement, product
from typing import Any, get_args

from domain.games.kitchen_rush import actions as do
from domain.games.kitchen_rush import pieces
from domain.games.kitchen_rush.content import Content, Measure
from domain.games.kitchen_rush.options import Options
from domain.games.kitchen_rush.pieces import FOODS, SIZES, STATIONS
from domain.games.kitchen_rush.rules.setup import HIRES
from domain.games.kitchen_rush.rules.stations.market import CATALOGUE
from domain.games.kitchen_rush.state import Hourglass, Task
from domain.games.kitchen_rush.view import ChefView, View
from domain.ruleset import Terms
from domain.values import Action
from shortorder.rl.encoding import (
    Numbers,
    Section,
    Slots,
    around,
    flags,
    joined,
    one_hot,
    rows,
    tens,
)
from shortorder.rl.kitchen_orders import PARTS, board, dining_room

_PHASES, _STORES = get_args(pieces.Phase), get_args(pieces.Store)
_INVESTMENTS, _MEASURES = get_args(pieces.InvestmentId), get_args(Measure)
_MINUTE_MS = 60_000


class KitchenRush:
    def __init__(self, terms: Terms[Options, Content]) -> None:
        content = self._content = terms.content
        self._players = terms.players
        self._tables = range(content.board.tables)
        self._orders = [f"order{place}" for place in range(content.board.max_orders)]

    def actions(self) -> Iterator[Action]:
        tables, orders = self._tables, self._orders
        plates = [f"{order}.{part}" for order in orders for part in PARTS]
        dishes = [size for size in SIZES if size != "sundae"]
        handfuls = [each for n in range(3) for each in combinations_with_replacement(dishes, n)]
        yield from (do.Ready(), do.Greet(), do.UseTraining())
        yield from map(do.Invest, _INVESTMENTS)
        yield from map(do.StockUp, _STORES)
        for glass, station in product(("a", "b", *HIRES.values()), STATIONS):
            yield do.PlaceHourglass(glass, station)
        for card in self._content.specialist_cards:
            yield do.PlaceHourglass(pieces.SPECIALIST, card.station, card.id)
        yield from map(do.ThrowOut, tables)
        yield from (do.TakeOrder(table, sizes) for table in tables for sizes in handfuls)
        yield from map(do.OfferSundaes, combinations(tables, 2))
        yield from map(do.ServeOrder, orders)
        yield from (do.TakePlate(order, size) for order in orders for size in SIZES)
        for plate in plates:
            yield from (do.TakeIngredient(food, plate) for food in pieces.INGREDIENTS)
            yield from (do.TakeSpice(spice, plate) for spice in pieces.SPICES)
            yield from (do.TakeScoop(flavour, plate) for flavour in pieces.FLAVOURS)
            yield from (do.Cook(plate), do.Chill(plate), do.Scrap(plate))
        yield from map(do.WashPlate, SIZES)
        yield from CATALOGUE

    def slots(self, view: View) -> Slots:
        mine = zip(view.chefs[view.you or 0].orders, self._orders, strict=False)
        orders = {order.id: place for order, place in mine}
        plates = {f"{id_}.{part}": f"{to}.{part}" for id_, to in orders.items() for part in PARTS}
        glasses = {f"{view.you}{letter}": letter for letter in "ab"}
        return {"order": orders, "plate": plates, "hourglass": glasses}

    def observe(self, view: View) -> Iterator[Section]:
        seats, content = around(view.you, self._players), self._content
        when = [view.shift, view.attempt, _minutes(view.ends_at_ms, view)]
        scenario = one_hot(view.scenario, range(1, pieces.SCENARIOS + 1))
        yield "phase", one_hot(view.phase, _PHASES) + scenario + when
        yield "purse", [*tens(view.coins, view.reputation, view.salaries), view.price]
        yield "goal", _goal(view, seats)
        made = {*view.record_sheet.investments, *view.short_term}
        yield "investments", [*flags(made, _INVESTMENTS), view.investments_left]
        yield "spaces", [_free_spaces(view, station) for station in STATIONS]
        yield "hourglasses", _hourglasses(view, seats)
        yield "players", joined(self._chef(view, view.chefs[seat]) for seat in seats)
        yield "tables", dining_room(view.tables, len(self._tables))
        yield "deck", [*tens(view.deck.size), view.deck.critics]
        stores = [(view.stores.get(store, {}), pieces.HOLDS[store]) for store in _STORES]
        yield "stores", joined(_stock(*store) for store in [*stores, (view.supply, FOODS)])
        yield "plates", _stock(view.clean_plates, SIZES) + _stock(view.dirty_plates, SIZES)
        used = view.used_specialist_cards
        unused = {card for card in view.specialist_cards if card.id not in used}
        in_force = flags({*view.awards, view.event}, content.awards + content.events)
        yield "cards", in_force + flags(unused, content.specialist_cards)

    def _chef(self, view: View, chef: ChefView) -> Numbers:
        training = None if chef.training_used else chef.training
        return [
            chef.seat in view.ready,
            *rows(_task, [chef.task], 1, Task("market", None)),
            *one_hot(training, self._content.training_cards),
            *board(chef.orders, len(self._orders)),
        ]


def _goal(view: View, seats: list[int]) -> Numbers:
    short = {(each.measure, each.seat): each.need - each.have for each in view.goal.targets}
    return tens(*(short.get(key, 0) for key in product(_MEASURES, [None, *seats])))


def _free_spaces(view: View, station: pieces.Station) -> float:
    spaces = view.spaces.get(station, 0)
    taken = sum(glass.station == station for glass in view.hourglasses)
    return 1 if spaces is None else spaces - taken


def _hourglasses(view: View, seats: list[int]) -> Numbers:
    def describe(glass: Hourglass) -> Numbers:
        sand = _minutes(glass.ends_at_ms, view)
        return [*one_hot(glass.station, STATIONS), sand, glass.on_strike]

    glasses = {glass.id: glass for glass in view.hourglasses}
    names = [*(f"{seat}{letter}" for seat in seats for letter in "ab"), *HIRES.values()]
    return rows(describe, [glasses.get(name) for name in names], len(names), Hourglass("", None))


def _minutes(until_ms: int | None, view: View) -> float:
    return 0 if until_ms is None else (until_ms - view.now_ms) / _MINUTE_MS


def _task(task: Task) -> Numbers:
    return [*one_hot(task.station, STATIONS), task.left is None, task.left or 0, task.from_supply]


def _stock(stock: Mapping[Any, int], kinds: tuple[str, ...]) -> Numbers:
    return tens(*(stock.get(kind, 0) for kind in kinds))
