"""Before play, in seat order, each seat takes an owner."""

from domain.souvlaki_wars.actions import (
    ChooseOwner,
    GameAction,
)
from domain.souvlaki_wars.events import GameStep
from domain.souvlaki_wars.events.rounds import (
    OwnerChosen,
)
from domain.souvlaki_wars.refusals import No
from domain.souvlaki_wars.state import State, owner_named


def begin(step: GameStep) -> None:
    """There is nothing to prepare."""


def candidates(state: State, seat: int) -> list[GameAction]:
    return [ChooseOwner(owner.id) for owner in state.owners]


def refusal(state: State, seat: int, action: GameAction) -> No | None:
    if not isinstance(action, ChooseOwner):
        return No.WRONG_PHASE
    if action.owner not in [owner.id for owner in state.owners]:
        return No.UNKNOWN_OWNER
    if action.owner in [player.owner for player in state.players]:
        return No.OWNER_TAKEN
    return None


def perform(step: GameStep, seat: int, action: GameAction) -> None:
    assert isinstance(action, ChooseOwner)
    owner = owner_named(step.state.owners, action.owner)
    step.emit(OwnerChosen(seat, owner.id, owner.money, owner.reputation))
