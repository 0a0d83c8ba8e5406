"""From round 2, each seat pays its upkeep, draws, and may buy supplies and advertise."""

from collections.abc import Sequence
from math import ceil

from domain.games.souvlaki_wars.actions import Advertise, BuySupplies, GameAction, Pass
from domain.games.souvlaki_wars.events import GameStep
from domain.games.souvlaki_wars.events.rounds import (
    Advertised,
    LoanTaken,
    Passed,
    SuppliesBought,
    UpkeepPaid,
)
from domain.games.souvlaki_wars.refusals import GameRefusal
from domain.games.souvlaki_wars.rules.decks import draw_event_cards, draw_food
from domain.games.souvlaki_wars.state import LOAN, State, owner_of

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


def buy_supplies_refusal(state: State, seat: int, action: BuySupplies) -> GameRefusal | None:
    if not (state.decks.food or state.discards.food):
        return GameRefusal.NO_FOOD_LEFT
    player, owner = state.players[seat], owner_of(state, seat)
    if player.supplies >= owner.purchases:
        return GameRefusal.PURCHASE_LIMIT
    return GameRefusal.NOT_ENOUGH_MONEY if owner.supplies.cost > player.money else None


def buy_supplies(step: GameStep, seat: int, action: BuySupplies) -> None:
    supplies = owner_of(step.state, seat).supplies
    step.emit(SuppliesBought(seat, supplies.cost))
    draw_food(step, seat, supplies.cards)


def advertise_refusal(state: State, seat: int, action: Advertise) -> GameRefusal | None:
    player, owner = state.players[seat], owner_of(state, seat)
    if player.adverts >= owner.purchases:
        return GameRefusal.PURCHASE_LIMIT
    return GameRefusal.NOT_ENOUGH_MONEY if owner.advert.cost > player.money else None


def advertise(step: GameStep, seat: int, action: Advertise) -> None:
    advert = owner_of(step.state, seat).advert
    step.emit(Advertised(seat, advert.cost, advert.reputation))


def pass_turn(step: GameStep, seat: int, action: Pass) -> None:
    step.emit(Passed(seat))
    if turns := step.state.turns:
        _open_shop(step, turns[0])
