"""What happened. Every amount is what really changed hands, after floors and effects."""

from domain.games.souvlaki_wars.events.rounds import (
    EventCardsDrawnUnseen,
    FoodDrawnUnseen,
    RoundEvent,
)
from domain.games.souvlaki_wars.events.unforeseen import UnforeseenEvent
from domain.games.souvlaki_wars.state import State
from domain.ruleset import StepContext

GameEvent = RoundEvent | UnforeseenEvent
ShownEvent = GameEvent | FoodDrawnUnseen | EventCardsDrawnUnseen

GameStep = StepContext[State, GameEvent]
