"""Each seat serves its line from the front, and answers for those left waiting."""

from domain.souvlaki_wars.actions import (
    DismissCustomer,
    GameAction,
    Pass,
    PlayFood,
    Serve,
)
from domain.souvlaki_wars.cards import Food
from domain.souvlaki_wars.events import GameStep
from domain.souvlaki_wars.events.rounds import (
    CounterCleared,
    CustomerDismissed,
    CustomerServed,
    CustomersGrewAnxious,
    CustomerWalkedOut,
    FoodPlayed,
    Passed,
)
from domain.souvlaki_wars.line import find, less, walk_out_penalty
from domain.souvlaki_wars.refusals import No
from domain.souvlaki_wars.state import Player, State

DISMISSAL_PENALTY = 5
ON_THE_HOUSE = 1


def begin(step: GameStep) -> None:
    """There is nothing to prepare."""


def candidates(state: State, seat: int) -> list[GameAction]:
    player = state.players[seat]
    if not player.line:
        return [Pass()]
    actions: list[GameAction]
    if lacking := set(_lacking(player)):
        hand = state.hands[seat].food
        actions = [PlayFood(card.id) for card in hand if not lacking.isdisjoint(card.foods)]
    else:
        actions = [Serve()]
    actions += [DismissCustomer(customer.id) for customer in player.line]
    actions.append(Pass())
    return actions


def refusal(state: State, seat: int, action: GameAction) -> No | None:
    if type(action) is Pass:
        return None
    player = state.players[seat]
    if type(action) is DismissCustomer:
        return None if find(player.line, action.customer) else No.CUSTOMER_NOT_IN_LINE
    if type(action) is PlayFood:
        card = state.hands[seat].food_card(action.card)
        if card is None:
            return No.CARD_NOT_IN_HAND
        if not player.line:
            return No.LINE_EMPTY
        return No.FOOD_NOT_NEEDED if set(_lacking(player)).isdisjoint(card.foods) else None
    if type(action) is Serve:
        if not player.line:
            return No.LINE_EMPTY
        return No.ORDER_INCOMPLETE if _lacking(player) else None
    return No.WRONG_PHASE


def _lacking(player: Player) -> tuple[Food, ...]:
    return less(player.line[0].order, player.counter)


def perform(step: GameStep, seat: int, action: GameAction) -> None:
    player = step.state.players[seat]
    if type(action) is PlayFood:
        card = step.state.hands[seat].food_card(action.card)
        assert card is not None
        step.emit(FoodPlayed(seat, card))
    elif type(action) is Serve:
        first = player.line[0]
        reputation = max(0, first.reputation - player.dirt)
        step.emit(CustomerServed(seat, first, first.money + first.tip, reputation))
    elif type(action) is DismissCustomer:
        customer = find(player.line, action.customer)
        assert customer is not None
        step.emit(CustomerDismissed(seat, customer, min(DISMISSAL_PENALTY, player.reputation)))
    else:
        step.emit(Passed(seat))
        _close_shop(step, seat, player)


def _close_shop(step: GameStep, seat: int, player: Player) -> None:
    if player.counter:
        step.emit(CounterCleared(seat, player.counter, ON_THE_HOUSE if player.served else 0))
    if calm := [customer.id for customer in player.line if not customer.anxious]:
        step.emit(CustomersGrewAnxious(seat, tuple(calm)))
    # `player` is the seat as it passed, so those who grew anxious just now stay.
    for customer in player.line:
        if customer.anxious:
            lost = min(walk_out_penalty(customer), step.state.players[seat].reputation)
            step.emit(CustomerWalkedOut(seat, customer, lost))
