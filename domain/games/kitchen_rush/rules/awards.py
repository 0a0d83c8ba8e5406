"""Awards follow the reputation, and the specialist's cards follow the awards."""

from domain.games.kitchen_rush.content import for_players
from domain.games.kitchen_rush.events import GameStep
from domain.games.kitchen_rush.events.shift import (
    AwardReturned,
    AwardWon,
    SpecialistCardDrawn,
    SpecialistCardReturned,
)
from domain.games.kitchen_rush.rules import effects
from domain.games.kitchen_rush.rules.stacks import draw_award, draw_task_card
from domain.games.kitchen_rush.state import State


def thresholds(state: State) -> tuple[int, ...]:
    if "reputation" not in state.scenario.rules:
        return ()
    return tuple([for_players(n, state.players) for n in state.content.board.award_thresholds])


def deserved(state: State) -> int:
    return sum(state.reputation >= threshold for threshold in thresholds(state))


def win_awards(step: GameStep) -> None:
    while len(step.state.awards) < deserved(step.state) and (card := draw_award(step)):
        step.emit(AwardWon(card))
        lay_out_specialist_cards(step)


def return_lost_awards(step: GameStep) -> None:
    while len(step.state.awards) > deserved(step.state):
        step.emit(AwardReturned(step.state.awards[-1].id))
        lay_out_specialist_cards(step)


def lay_out_specialist_cards(step: GameStep) -> None:
    due = effects.specialist_cards(step.state)
    for extra in step.state.specialist_cards[due:]:
        step.emit(SpecialistCardReturned(extra.id))
    for _ in range(due - len(step.state.specialist_cards)):
        state = step.state
        if card := draw_task_card(step, state.content.specialist_cards, state.specialist_cards):
            step.emit(SpecialistCardDrawn(card))
