"""Opening a task, with an hourglass or with a training card."""

from collections.abc import Iterator

from domain.kitchen_rush import effects
from domain.kitchen_rush.actions import PlaceHourglass, UseTraining
from domain.kitchen_rush.content import TaskCard
from domain.kitchen_rush.events import KitchenStep
from domain.kitchen_rush.events.work import HourglassPlaced, TrainingUsed
from domain.kitchen_rush.refusals import No
from domain.kitchen_rush.state import State
from domain.kitchen_rush.words import SPECIALIST, STATIONS, Station


def is_open(state: State, station: Station) -> bool:
    return station == "market" or station in state.spaces


def has_room(state: State, station: Station) -> bool:
    if station == "market":
        return True
    taken = [glass.station for glass in state.hourglasses].count(station)
    return taken < effects.spaces(state)[station]


def candidates(state: State, seat: int) -> Iterator[PlaceHourglass | UseTraining]:
    for glass in state.hourglasses:
        if glass.station is None and glass.owner in (seat, None):
            yield from (PlaceHourglass(glass.id, s) for s in STATIONS if is_open(state, s))
            if glass.id == SPECIALIST:
                for card in state.specialist_cards:
                    yield PlaceHourglass(glass.id, card.station, card.id)
    if state.chefs[seat].training:
        yield UseTraining()


def may_place(state: State, seat: int, action: PlaceHourglass) -> No | None:
    for glass in state.hourglasses:
        if glass.id == action.hourglass and glass.owner in (seat, None):
            break
    else:
        return No.NOT_YOUR_HOURGLASS
    if glass.on_strike:
        return No.ON_STRIKE
    if glass.station:
        return No.SAND_STILL_RUNNING
    if not is_open(state, action.station):
        return No.STATION_CLOSED
    if action.specialist_card is not None and not _specialist_card(state, action):
        return No.CARD_NOT_USABLE
    return None if has_room(state, action.station) else No.STATION_FULL


def place(step: KitchenStep, seat: int, action: PlaceHourglass) -> None:
    task = effects.task(step.state, action.station, _specialist_card(step.state, action))
    step.emit(
        HourglassPlaced(
            seat,
            action.hourglass,
            action.station,
            ends_at_ms=step.now + effects.sand_ms(step.state, action.station),
            allowance=task.left,
            from_supply=task.from_supply,
            specialist_card=action.specialist_card,
        )
    )


def may_use_training(state: State, seat: int, action: UseTraining) -> No | None:
    chef = state.chefs[seat]
    if chef.training is None or chef.training_used:
        return No.NO_TRAINING
    return None if is_open(state, chef.training.station) else No.STATION_CLOSED


def use_training(step: KitchenStep, seat: int, action: UseTraining) -> None:
    card = step.state.chefs[seat].training
    assert card
    step.emit(TrainingUsed(seat, effects.task(step.state, card.station, card)))


def _specialist_card(state: State, action: PlaceHourglass) -> TaskCard | None:
    if action.hourglass == SPECIALIST and action.specialist_card not in state.used_specialist_cards:
        for card in state.specialist_cards:
            if card.id == action.specialist_card and card.station == action.station:
                return card
    return None
