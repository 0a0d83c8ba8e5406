"""What happens. Every card is turned up for the whole team, so no event holds a secret."""

from domain.kitchen_rush.events.floor import FloorEvent
from domain.kitchen_rush.events.shift import ShiftEvent
from domain.kitchen_rush.events.story import StoryEvent
from domain.kitchen_rush.events.work import WorkEvent
from domain.kitchen_rush.state import State
from domain.ruleset import Step

KitchenEvent = FloorEvent | WorkEvent | ShiftEvent | StoryEvent
KitchenStep = Step[State, KitchenEvent]
