"""What happens. Every card is turned up for the whole team, so no event holds a secret."""

from domain.games.kitchen_rush.events.campaign import CampaignEvent
from domain.games.kitchen_rush.events.floor import FloorEvent
from domain.games.kitchen_rush.events.shift import ShiftEvent
from domain.games.kitchen_rush.events.work import WorkEvent
from domain.games.kitchen_rush.state import State
from domain.ruleset import StepContext

GameEvent = FloorEvent | WorkEvent | ShiftEvent | CampaignEvent
GameStep = StepContext[State, GameEvent]
