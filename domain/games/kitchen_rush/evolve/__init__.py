"""Applying events. Nothing here judges or draws: the outcomes are in the events."""

from domain.games.kitchen_rush.events import GameEvent
from domain.games.kitchen_rush.events.floor import FloorEvent
from domain.games.kitchen_rush.events.shift import ShiftEvent
from domain.games.kitchen_rush.events.work import WorkEvent
from domain.games.kitchen_rush.evolve import campaign, floor, shift, work
from domain.games.kitchen_rush.state import State


def evolve(state: State, event: GameEvent) -> State:
    if isinstance(event, WorkEvent):
        return work.evolve(state, event)
    if isinstance(event, FloorEvent):
        return floor.evolve(state, event)
    if isinstance(event, ShiftEvent):
        return shift.evolve(state, event)
    return campaign.evolve(state, event)
