"""From round 2, each seat pays its upkeep, draws, and may buy supplies and advertise."""

from collections.abc import Sequence
from math import ceil

from domain.souvlaki_wars.actions import (
    Advertise,
    BuySupplies,
    GameAction,
    Pass,
)
from domain.souvlaki_wars.decks import draw_event_cards, draw_food
from domain.souvlaki_wars.events import GameStep
from domain.souvlaki_wars.events.rounds import (
    Advertised,
    LoanTaken,
    Passed,
    SuppliesBought,
    UpkeepPaid,
)
from domain.souvlaki_wars.refusals import No
from domain.souvlaki_wars.state import LOAN, State, owner_of

_CHOICES = (BuySupplies(), Advertise(), Pass())


def begin(step: GameStep) -> None:
    _open_shop(step, step.state.turns[0])


def _open_shop(step: GameStep, seat: int) -> None:
    upkeep = owner_of(step.state, seat).upkeep
    shortfall = upkeep - step.state.players[seat].money
    if shortfall > 0:
        loans = ceil(shortfall / LOAN)
        step.emit(LoanTaken(seat, loans, loans * LOAN))
    step.emit(UpkeepPaid(seat, upkeep))
    draw_food(step, seat, 1)
    draw_event_cards(step, seat, 1)


def candidates(state: State, seat: int) -> Sequence[GameAction]:
    return _CHOICES


def refusal(state: State, seat: int, action: GameAction) -> No | None:
    if type(action) is Pass:
        return None
    player, owner = state.players[seat], owner_of(state, seat)
    if type(action) is BuySupplies:
        if not (state.decks.food or state.discards.food):
            return No.NO_FOOD_LEFT
        bought, cost = player.supplies, owner.supplies.cost
    elif type(action) is Advertise:
        bought, cost = player.adverts, owner.advert.cost
    else:
        return No.WRONG_PHASE
    if bought >= owner.purchases:
        return No.PURCHASE_LIMIT
    return No.NOT_ENOUGH_MONEY if cost > player.money else None


def perform(step: GameStep, seat: int, action: GameAction) -> None:
    if type(action) is BuySupplies:
        supplies = owner_of(step.state, seat).supplies
        step.emit(SuppliesBought(seat, supplies.cost))
        draw_food(step, seat, supplies.cards)
    elif type(action) is Advertise:
        advert = owner_of(step.state, seat).advert
        step.emit(Advertised(seat, advert.cost, advert.reputation))
    else:
        step.emit(Passed(seat))
        if turns := step.state.turns:
            _open_shop(step, turns[0])
