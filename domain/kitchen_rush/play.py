"""Which rule judges and performs each action, and where it must be done."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from domain.kitchen_rush import actions as a
from domain.kitchen_rush.events import KitchenStep
from domain.kitchen_rush.moments import investments, shift
from domain.kitchen_rush.refusals import No
from domain.kitchen_rush.state import State
from domain.kitchen_rush.stations import (
    dining_room,
    fridge,
    hourglasses,
    market,
    plates,
    reception,
    stores,
    stove,
)
from domain.kitchen_rush.words import STOREROOMS, Station


class _Rule(NamedTuple):
    refusal: Callable[[State, int, Any], No | None]
    perform: Callable[[KitchenStep, int, Any], None]
    at: tuple[Station, ...] = ()
    """The player's open task must be at one of these, if any are named."""
    in_shift: bool = True


_RULES: dict[type[a.KitchenAction], _Rule] = {
    a.Ready: _Rule(lambda state, seat, action: None, shift.ready, in_shift=False),
    a.Invest: _Rule(investments.may_invest, investments.invest, in_shift=False),
    a.StockUp: _Rule(investments.may_stock, investments.stock, in_shift=False),
    a.PlaceHourglass: _Rule(hourglasses.may_place, hourglasses.place),
    a.UseTraining: _Rule(hourglasses.may_use_training, hourglasses.use_training),
    a.TakePlate: _Rule(plates.may_take_plate, plates.take_plate),
    a.Scrap: _Rule(plates.may_scrap, plates.scrap),
    a.Greet: _Rule(reception.may_greet, reception.greet, ("reception",)),
    a.ThrowOut: _Rule(reception.may_throw_out, reception.throw_out, ("reception",)),
    a.TakeOrder: _Rule(dining_room.may_take_order, dining_room.take_order, ("dining_room",)),
    a.ServeOrder: _Rule(dining_room.may_serve, dining_room.serve, ("dining_room",)),
    a.OfferSundaes: _Rule(
        dining_room.may_offer_sundaes, dining_room.offer_sundaes, ("dining_room",)
    ),
    a.TakeIngredient: _Rule(stores.may_fetch, stores.fetch, STOREROOMS),
    a.TakeSpice: _Rule(stores.may_fetch, stores.fetch, ("spice_bag",)),
    a.TakeScoop: _Rule(stores.may_fetch, stores.fetch, ("freezer",)),
    a.Cook: _Rule(stove.may_cook, stove.cook, ("stove",)),
    a.Chill: _Rule(fridge.may_chill, fridge.chill, ("fridge",)),
    a.WashPlate: _Rule(plates.may_wash, plates.wash, ("sink",)),
    a.Buy: _Rule(market.may_buy, market.buy, ("market",)),
}

_TASKS: dict[Station, Callable[[State, int], Iterable[a.KitchenAction]]] = {
    "reception": reception.candidates,
    "dining_room": dining_room.candidates,
    **dict.fromkeys(STOREROOMS, stores.storeroom_candidates),
    "spice_bag": stores.spice_candidates,
    "freezer": stores.freezer_candidates,
    "stove": stove.candidates,
    "fridge": fridge.candidates,
    "sink": plates.sink_candidates,
    "market": market.candidates,
}


def candidates(state: State, seat: int) -> Iterable[a.KitchenAction]:
    if state.phase != "shift":
        return investments.candidates(state, seat)
    task = state.chefs[seat].task
    return [
        *(_TASKS[task.station](state, seat) if task else ()),
        *hourglasses.candidates(state, seat),
        *plates.candidates(state, seat),
    ]


def refusal(state: State, seat: int, action: a.KitchenAction) -> No | None:
    judge, _, at, in_shift = _RULES[type(action)]
    if in_shift != (state.phase == "shift"):
        return No.SHIFT_NOT_RUNNING if in_shift else No.SHIFT_RUNNING
    if at and not ((task := state.chefs[seat].task) and task.station in at):
        return No.NO_TASK
    return judge(state, seat, action)


def perform(step: KitchenStep, seat: int, action: a.KitchenAction) -> None:
    _RULES[type(action)].perform(step, seat, action)
