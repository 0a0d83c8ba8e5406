"""What happens at the end of a shift."""

from domain.games.kitchen_rush.events import GameStep
from domain.games.kitchen_rush.events.shift import (
    BreakStarted,
    CriticIgnored,
    FreeDrinksPaid,
    OrderJudged,
    SalariesPaid,
    ShiftEnded,
    SpecialistPaid,
)
from domain.games.kitchen_rush.events.work import PlateScrapped
from domain.games.kitchen_rush.pieces import SHIFTS
from domain.games.kitchen_rush.rules import campaign, effects
from domain.games.kitchen_rush.rules.awards import return_lost_awards, win_awards
from domain.games.kitchen_rush.rules.dishes import faults, is_right, is_ruined
from domain.games.kitchen_rush.rules.goals import goal
from domain.games.kitchen_rush.rules.investments import office_stock
from domain.games.kitchen_rush.state import Dish, Order, Verdict

SERVED_WRONG = 1
CRITIC_IGNORED = 1
SPECIALIST_FEE = 1


def end_shift(step: GameStep) -> None:
    step.emit(ShiftEnded(step.state.shift))
    _collect_from_right_orders(step)
    _answer_for_wrong_orders(step)
    _pour_free_drinks(step)
    _answer_to_seated_critics(step)
    return_lost_awards(step)
    win_awards(step)
    _pay_specialist(step)
    if (salaries := effects.salaries(step.state)) > step.state.coins:
        campaign.lose(step, "salary_unpaid")
    else:
        step.emit(SalariesPaid(salaries))
        _judge_goal(step)


def _orders(step: GameStep) -> list[tuple[int, Order]]:
    return [(seat, order) for seat, chef in enumerate(step.state.chefs) for order in chef.orders]


def _collect_from_right_orders(step: GameStep) -> None:
    """Apply gains before losses, so that the floor at 0 does not depend on seat order."""
    for seat, order in _orders(step):
        if all(map(is_right, order.dishes)):
            patron, coins = order.patron, effects.bill(step.state, order)
            step.emit(
                OrderJudged(Verdict(seat, patron.id, patron.name, (), coins, patron.reputation))
            )


def _answer_for_wrong_orders(step: GameStep) -> None:
    for seat, order in _orders(step):
        patron = order.patron
        found = tuple(dict.fromkeys(fault for dish in order.dishes for fault in faults(dish)))
        lost = min(patron.reputation + SERVED_WRONG * order.served, step.state.reputation)
        step.emit(OrderJudged(Verdict(seat, patron.id, patron.name, found, 0, -lost)))
        for dish in filter(_must_be_made_again, order.dishes):
            step.emit(PlateScrapped(seat, dish.plate))


def _must_be_made_again(dish: Dish) -> bool:
    """Ice cream does not keep: it survives only on a finished dish, and a sundae never does."""
    if dish.scoops:
        return dish.size == "sundae" or not is_right(dish)
    return is_ruined(dish)


def _pour_free_drinks(step: GameStep) -> None:
    """Pay for a drink for each waiting patron without stars. The others cost reputation."""
    waiting = sum(not order.patron.reputation for _, order in _orders(step))
    if coins := min(waiting * effects.free_drink(step.state), step.state.coins):
        step.emit(FreeDrinksPaid(coins))


def _answer_to_seated_critics(step: GameStep) -> None:
    for number, table in enumerate(step.state.tables):
        if table.patron and table.patron.kind == "critic":
            step.emit(CriticIgnored(number, min(CRITIC_IGNORED, step.state.reputation)))


def _pay_specialist(step: GameStep) -> None:
    if used := step.state.used_specialist_cards:
        step.emit(SpecialistPaid(min(SPECIALIST_FEE * len(used), step.state.coins)))


def _judge_goal(step: GameStep) -> None:
    state = step.state
    last = state.shift == SHIFTS
    if goal(state).reached and (last or "early_win" in state.scenario.rules):
        campaign.win(step)
    elif last:
        campaign.lose(step, "goal_missed")
    else:
        step.emit(BreakStarted(state.shift + 1, len(office_stock(state))))
