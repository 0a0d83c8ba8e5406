"""What happens. Every card is turned up for the whole team, so no event holds a secret."""

from domain.kitchen_rush.events.floor import FloorEvent
from domain.kitchen_rush.events.shift import ShiftEvent
from domain.kitchen_rush.events.story import StoryEvent
from domain.kitchen_rush.events.work import WorkEvent
from domain.kitchen_rush.state import State
from domain.ruleset import StepContext

KitchenEvent = FloorEvent | WorkEvent | ShiftEvent | StoryEvent
KitchenStep = StepContext[State, KitchenEvent]
