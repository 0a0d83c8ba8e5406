"""One day: its briefing, its hourglass and its award."""

from domain.games.panic_diner.actions import Appoint, KnockHourglass, Ready, Shout
from domain.games.panic_diner.events import (
    Appointed,
    DayEnded,
    DayStarted,
    Ending,
    GameStep,
    HourglassKnocked,
    OrderCompleted,
    SeatReady,
    Shouted,
    TidiedUp,
)
from domain.games.panic_diner.pieces import served
from domain.games.panic_diner.refusals import GameRefusal
from domain.games.panic_diner.rules import cat
from domain.games.panic_diner.rules.challenges import ROLES, EventId, miss_shout
from domain.games.panic_diner.state import DAY_MS, State


def appoint_refusal(state: State, seat: int, action: Appoint) -> GameRefusal | None:
    if state.today not in ROLES:
        return GameRefusal.NOT_TODAY
    return None if action.seat < len(state.players) else GameRefusal.NO_SUCH_SEAT


def appoint(step: GameStep, seat: int, action: Appoint) -> None:
    step.emit(Appointed(seat, action.seat, ROLES[step.state.today].title))


def ready_refusal(state: State, seat: int, action: Ready) -> GameRefusal | None:
    is_last = all(waiter.ready for waiter in state.players if waiter.seat != seat)
    if is_last and state.today in ROLES and state.appointed is None:
        return GameRefusal.ROLE_NOT_APPOINTED
    return None


def ready(step: GameStep, seat: int, action: Ready) -> None:
    step.emit(SeatReady(seat))
    if all(waiter.ready for waiter in step.state.players):
        step.emit(DayStarted(step.state.day, step.now + DAY_MS))
        if step.state.today == EventId.SLEEPING_CAT:
            cat.settle(step)


def knock_refusal(state: State, seat: int, action: KnockHourglass) -> None:
    """Never refuse: the hourglass can be knocked over at any time."""


def knock(step: GameStep, seat: int, action: KnockHourglass) -> None:
    step.emit(HourglassKnocked(seat, star_returned=step.state.players[seat].stars > 0))


def shout_refusal(state: State, seat: int, action: Shout) -> GameRefusal | None:
    if state.today != EventId.WORLD_CUP_FINAL:
        return GameRefusal.NOT_TODAY
    return None if state.players[seat].owes_shout else GameRefusal.NO_SHOUT_OWED


def shout(step: GameStep, seat: int, action: Shout) -> None:
    step.emit(Shouted(seat))


def early_ending(state: State) -> Ending | None:
    """Return the reason to end the day early, if there is one."""
    if state.guest_plates:
        return "guest_served" if all(plate.token for plate in state.guest_plates) else None
    if state.stars_left or any(waiter.owes_shout for waiter in state.players):
        return None
    return "last_star"


def close(step: GameStep, ending: Ending) -> None:
    for waiter in step.state.players:
        if waiter.owes_shout:
            miss_shout(step, waiter.seat)
        # A full card that carried over would be a star for nothing in the morning.
        if (card := waiter.card) and card.is_full:
            step.emit(OrderCompleted(waiter.seat, card.id, card.name, star=False, owes_shout=False))
    state = step.state
    won = ending != "time_up" and state.spoiled is None
    step.emit(DayEnded(state.day, ending, won, state.stars_left))
    _tidy_up(step)


def _tidy_up(step: GameStep) -> None:
    """Half-filled orders stay as they are, but for a Happy Hour's extras."""
    players = step.state.players
    tokens = (
        *served(step.state.guest_plates),
        *(waiter.holding for waiter in players if waiter.holding),
        *(waiter.card.extra for waiter in players if waiter.card and waiter.card.extra),
    )
    cards = tuple(waiter.washing.id for waiter in players if waiter.washing)
    if tokens or cards:
        step.emit(TidiedUp(tuple(token.id for token in tokens), cards))
