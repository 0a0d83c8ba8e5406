"""Taking orders, serving early and selling sundaes."""

from collections.abc import Iterator
from itertools import combinations, combinations_with_replacement

from domain.kitchen_rush import effects
from domain.kitchen_rush.actions import OfferSundaes, ServeOrder, TakeOrder
from domain.kitchen_rush.events import KitchenStep
from domain.kitchen_rush.events.floor import (
    OrderServed,
    OrderTaken,
    SundaeRequested,
    SundaesOffered,
)
from domain.kitchen_rush.refusals import No
from domain.kitchen_rush.stacks import draw_sundae, sundaes_in_use
from domain.kitchen_rush.state import DiningTable, State
from domain.kitchen_rush.stations.plates import lay_plates, order_of
from domain.kitchen_rush.stations.reception import patron_at

SUNDAES_SOLD = 2
SUNDAE_COINS = 1


def would_buy_a_sundae(table: DiningTable) -> bool:
    return (
        table.patron is not None
        and table.sundae is None
        and table.patron.kind not in ("vip", "critic")
        and not any(recipe.scoops for recipe in table.patron.dishes)
    )


def candidates(state: State, seat: int) -> Iterator[TakeOrder | ServeOrder | OfferSundaes]:
    clean = [size for size, left in state.clean.items() if left and size != "sundae"]
    for number, table in enumerate(state.tables):
        for plates in range(len(table.patron.dishes), -1, -1) if table.patron else ():
            for sizes in combinations_with_replacement(sorted(clean), plates):
                yield TakeOrder(number, sizes)
    yield from (ServeOrder(order.patron.id) for order in state.chefs[seat].orders)
    yield from map(OfferSundaes, combinations(range(len(state.tables)), SUNDAES_SOLD))


def may_take_order(state: State, seat: int, action: TakeOrder) -> No | None:
    patron = patron_at(state, action.table)
    if patron is None:
        return No.TABLE_EMPTY
    if len(state.chefs[seat].orders) >= state.content.board.max_orders:
        return No.TOO_MANY_ORDERS
    if len(action.sizes) > len(patron.dishes) or "sundae" in action.sizes:
        return No.PLATE_NOT_NEEDED
    if any(action.sizes.count(size) > state.clean[size] for size in action.sizes):
        return No.NO_CLEAN_PLATE
    return None


def take_order(step: KitchenStep, seat: int, action: TakeOrder) -> None:
    table = step.state.tables[action.table]
    assert table.patron
    step.emit(OrderTaken(seat, action.table, table.patron.id))
    lay_plates(step, seat, table.patron.id, action.sizes)
    if table.sundae and step.state.clean["sundae"]:
        lay_plates(step, seat, table.patron.id, ("sundae",))


def may_serve(state: State, seat: int, action: ServeOrder) -> No | None:
    if "serving" not in state.scenario.rules:
        return No.NOT_IN_THIS_SCENARIO
    order = order_of(state, seat, action.order)
    if order is None:
        return No.NOT_YOUR_ORDER
    return No.ALREADY_TIPPED if order.tipped else None


def serve(step: KitchenStep, seat: int, action: ServeOrder) -> None:
    step.emit(OrderServed(seat, action.order, effects.tip(step.state)))


def may_offer_sundaes(state: State, seat: int, action: OfferSundaes) -> No | None:
    if "ice_cream" not in state.scenario.rules:
        return No.NOT_IN_THIS_SCENARIO
    if not all(patron_at(state, table) for table in action.tables):
        return No.TABLE_EMPTY
    if len({n for n in action.tables if would_buy_a_sundae(state.tables[n])}) != SUNDAES_SOLD:
        return No.SUNDAE_NOT_WANTED
    if len(state.content.sundaes) - len(list(sundaes_in_use(state))) < SUNDAES_SOLD:
        return No.NO_SUNDAES_LEFT
    return None


def offer_sundaes(step: KitchenStep, seat: int, action: OfferSundaes) -> None:
    step.emit(SundaesOffered(seat, SUNDAE_COINS))
    for table in action.tables:
        step.emit(SundaeRequested(table, draw_sundae(step)))
