"""The course of a game: whose move it is, which phase judges it, and what comes next."""

from collections.abc import Sequence
from typing import Protocol

from domain.souvlaki_wars import victory
from domain.souvlaki_wars.actions import (
    Discard,
    GameAction,
)
from domain.souvlaki_wars.events import GameStep
from domain.souvlaki_wars.events.rounds import (
    PhaseBegan,
    RoundEnded,
)
from domain.souvlaki_wars.phases import (
    draft,
    hand_limit,
    maintenance,
    mulligan,
    owners,
    service,
    unforeseen,
)
from domain.souvlaki_wars.refusals import No
from domain.souvlaki_wars.state import HAND_LIMIT, Phase, State, owner_of


class PhaseRules(Protocol):
    """What each module in `phases` offers. A phase is over when it has no turns left."""

    def begin(self, step: GameStep) -> None: ...
    def candidates(self, state: State, seat: int) -> Sequence[GameAction]: ...
    def refusal(self, state: State, seat: int, action: GameAction) -> No | None: ...
    def perform(self, step: GameStep, seat: int, action: GameAction) -> None: ...


PHASES: dict[Phase, PhaseRules] = {
    "owners": owners,
    "mulligan": mulligan,
    "maintenance": maintenance,
    "customers": draft,
    "events": unforeseen,
    "service": service,
}


def setup(step: GameStep) -> None:
    step.emit(PhaseBegan(0, "owners", tuple(range(len(step.state.players)))))


def waiting_for(state: State) -> tuple[int, ...]:
    for player in state.players:
        if player.food_count > HAND_LIMIT:
            return (state.players.index(player),)
    return state.turns[:1]


def candidates(state: State, seat: int) -> Sequence[GameAction]:
    if state.players[seat].food_count > HAND_LIMIT:
        return hand_limit.candidates(state, seat)
    return PHASES[state.phase].candidates(state, seat)


def refusal(state: State, seat: int, action: GameAction) -> No | None:
    if state.players[seat].food_count > HAND_LIMIT:
        return hand_limit.refusal(state, seat, action)
    if type(action) is Discard:
        return No.WITHIN_HAND_LIMIT
    return PHASES[state.phase].refusal(state, seat, action)


def perform(step: GameStep, seat: int, action: GameAction) -> None:
    if type(action) is Discard:
        hand_limit.perform(step, seat, action)
    else:
        PHASES[step.state.phase].perform(step, seat, action)
    if not step.state.turns:
        _move_on(step)


def _move_on(step: GameStep) -> None:
    state = step.state
    match state.phase:
        case "owners":
            _begin(step, "mulligan", 0)
        case "mulligan":
            _begin(step, "customers", 1)
        case "maintenance":
            _begin(step, "customers", state.round)
        case "customers":
            _begin(step, "events" if state.options.events else "service", state.round)
        case "events":
            _begin(step, "service", state.round)
        case "service":
            step.emit(RoundEnded(state.round))
            if result := victory.result(step.state, step.resigned):
                step.finish(result)
            else:
                _begin(step, "maintenance", state.round + 1)


def _begin(step: GameStep, phase: Phase, round_number: int) -> None:
    step.emit(PhaseBegan(round_number, phase, turn_order(step.state)))
    PHASES[phase].begin(step)
    if not step.state.turns:  # There was no customer to offer.
        _move_on(step)


def turn_order(state: State) -> tuple[int, ...]:
    """Highest reputation first. Starting reputations break ties, and never tie themselves."""
    ranks = [
        (player.reputation, owner_of(state, seat).reputation)
        for seat, player in enumerate(state.players)
    ]
    return tuple(sorted(range(len(ranks)), key=ranks.__getitem__, reverse=True))
