"""Applying events. Nothing here judges or draws: the outcomes are in the events."""

from domain.kitchen_rush.events import KitchenEvent
from domain.kitchen_rush.events.floor import FloorEvent
from domain.kitchen_rush.events.shift import ShiftEvent
from domain.kitchen_rush.events.work import WorkEvent
from domain.kitchen_rush.evolve import floor, shift, story, work
from domain.kitchen_rush.state import State


def evolve(state: State, event: KitchenEvent) -> State:
    if isinstance(event, WorkEvent):
        return work.evolve(state, event)
    if isinstance(event, FloorEvent):
        return floor.evolve(state, event)
    if isinstance(event, ShiftEvent):
        return shift.evolve(state, event)
    return story.evolve(state, event)
