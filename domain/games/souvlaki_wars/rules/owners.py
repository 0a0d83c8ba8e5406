"""Before play, in seat order, each seat takes an owner."""

from domain.games.souvlaki_wars.actions import ChooseOwner, GameAction
from domain.games.souvlaki_wars.events import GameStep
from domain.games.souvlaki_wars.events.rounds import OwnerChosen
from domain.games.souvlaki_wars.refusals import GameRefusal
from domain.games.souvlaki_wars.state import State


def candidates(state: State, seat: int) -> list[GameAction]:
    return [ChooseOwner(owner) for owner in state.owners]


def choose_owner_refusal(state: State, seat: int, action: ChooseOwner) -> GameRefusal | None:
    if action.owner not in state.owners:
        return GameRefusal.UNKNOWN_OWNER
    if action.owner in [player.owner for player in state.players]:
        return GameRefusal.OWNER_TAKEN
    return None


def choose_owner(step: GameStep, seat: int, action: ChooseOwner) -> None:
    owner = step.state.owners[action.owner]
    step.emit(OwnerChosen(seat, owner.id, owner.money, owner.reputation))
