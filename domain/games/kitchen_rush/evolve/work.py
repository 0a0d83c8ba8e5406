"""Applying the events of hourglasses, plates and food."""

from typing import cast

from msgspec.structs import replace

from domain.games.kitchen_rush.events import work as e
from domain.games.kitchen_rush.evolve.edits import (
    cleared_away,
    counted,
    delivered,
    earned,
    held_dish,
    with_chef,
    with_dish,
    with_task,
    worked,
)
from domain.games.kitchen_rush.pieces import FLAVOURS, SPICES, Ingredient, Station
from domain.games.kitchen_rush.state import Dish, State, Task
from domain.values import with_item


def evolve(state: State, event: e.WorkEvent) -> State:
    match event:
        case e.HourglassPlaced():
            return _placed(state, event)
        case e.SandRanOut():
            return _ran_out(state, event.hourglass)
        case e.FoodTaken():
            return worked(_fetched(state, event), event.seat)
        case e.TrainingUsed(seat, task):
            state = with_chef(state, seat, replace(state.chefs[seat], training_used=True))
            return _opened(state, seat, task)
        case e.PlateTaken(seat, plate, size):
            state = with_dish(state, seat, replace(held_dish(state, seat, plate), size=size))
            return replace(state, clean=counted(state.clean, [size], -1))
        case e.PlateCooked(seat, plate, level):
            dish = replace(held_dish(state, seat, plate), cooked=level)
            return worked(with_dish(state, seat, dish), seat)
        case e.PlateChilled(seat, plate, level):
            dish = replace(held_dish(state, seat, plate), chilled=level)
            return worked(with_dish(state, seat, dish), seat)
        case e.PlateWashed(seat, size):
            clean, dirty = counted(state.clean, [size], +1), counted(state.dirty, [size], -1)
            return worked(replace(state, clean=clean, dirty=dirty), seat)
        case e.PlateScrapped(seat, plate):
            dish = held_dish(state, seat, plate)
            return with_dish(cleared_away(state, dish), seat, Dish(plate, dish.recipe))
        case e.FoodBought(seat, store, food, coins):
            return worked(earned(delivered(state, store, food), -coins), seat)


def _turned(state: State, hourglass: str, station: Station | None, until: int | None) -> State:
    index = [glass.id for glass in state.hourglasses].index(hourglass)
    glass = replace(state.hourglasses[index], station=station, ends_at_ms=until)
    return replace(state, hourglasses=with_item(state.hourglasses, index, glass))


def _placed(state: State, event: e.HourglassPlaced) -> State:
    state = _turned(state, event.hourglass, event.station, event.ends_at_ms)
    if event.specialist_card:
        used = (*state.used_specialist_cards, event.specialist_card)
        state = replace(state, used_specialist_cards=used)
    task = Task(event.station, event.allowance, event.hourglass, event.from_supply)
    return _opened(state, event.seat, task)


def _opened(state: State, seat: int, task: Task) -> State:
    if (before := state.chefs[seat].task) and before.station == task.station:
        task = replace(task, newcomers=before.newcomers)
    return with_task(state, seat, task)


def _ran_out(state: State, hourglass: str) -> State:
    for seat, chef in enumerate(state.chefs):
        if chef.task and chef.task.hourglass == hourglass:
            state = with_task(state, seat, None)
    for glass in state.hourglasses:
        if glass.id == hourglass and glass.station and glass.ends_at_ms is not None:
            freed = {**state.freed_at_ms, glass.station: glass.ends_at_ms}
            state = replace(state, freed_at_ms=freed)
    return _turned(state, hourglass, None, None)


def _fetched(state: State, event: e.FoodTaken) -> State:
    food, dish = event.food, held_dish(state, event.seat, event.plate)
    if food in FLAVOURS:
        dish = replace(dish, scoops=(*dish.scoops, food), melted=dish.melted or event.melts)
    elif food in SPICES:
        dish = replace(dish, spices=(*dish.spices, food))
    else:
        dish = replace(dish, ingredients=(*dish.ingredients, cast("Ingredient", food)))
    state = with_dish(state, event.seat, dish)
    if event.store is None:
        return replace(state, supply=counted(state.supply, [food], -1))
    stock = counted(state.stores[event.store], [food], -1)
    return replace(state, stores={**state.stores, event.store: stock})
