"""What happened. Every amount is what really changed hands, after floors and effects."""

from domain.ruleset import StepContext
from domain.souvlaki_wars.events.rounds import EventCardsDrawnUnseen, FoodDrawnUnseen, RoundEvent
from domain.souvlaki_wars.events.unforeseen import UnforeseenEvent
from domain.souvlaki_wars.state import State

GameEvent = RoundEvent | UnforeseenEvent
ShownEvent = GameEvent | FoodDrawnUnseen | EventCardsDrawnUnseen

GameStep = StepContext[State, GameEvent]
