"""Whose move it is, what they might do, and which rule answers each action."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from typing import Any

from domain.panic_diner import challenges, day, hands, orders, washer, week
from domain.panic_diner.actions import (
    Appoint,
    CompleteOrder,
    Compliment,
    DinerAction,
    Drop,
    DropDirtyCard,
    Flip,
    Grab,
    KnockHourglass,
    PickDirtyCard,
    Place,
    PlaceForGuest,
    Point,
    Ready,
    Scrub,
    Shout,
    TakeBack,
)
from domain.panic_diner.challenges import EventId
from domain.panic_diner.events import DinerStep
from domain.panic_diner.refusals import DinerRefusal
from domain.panic_diner.state import Phase, State


@dataclass(frozen=True, slots=True)
class Rule:
    phase: Phase
    refusal: Callable[[State, int, Any], DinerRefusal | None]
    perform: Callable[[DinerStep, int, Any], None]


# A table, not a `match`: some 150 candidates are judged for each seat at every step.
_RULES: dict[type[DinerAction], Rule] = {
    Appoint: Rule("briefing", day.appoint_refusal, day.appoint),
    Ready: Rule("briefing", day.ready_refusal, day.ready),
    Flip: Rule("day", hands.flip_refusal, hands.flip),
    Grab: Rule("day", hands.grab_refusal, hands.grab),
    Drop: Rule("day", hands.drop_refusal, hands.drop),
    Point: Rule("day", hands.point_refusal, hands.point),
    Place: Rule("day", orders.place_refusal, orders.place),
    PlaceForGuest: Rule("day", orders.place_for_guest_refusal, orders.place_for_guest),
    TakeBack: Rule("day", orders.take_back_refusal, orders.take_back),
    CompleteOrder: Rule("day", orders.complete_refusal, orders.complete),
    Compliment: Rule("day", orders.compliment_refusal, orders.compliment),
    PickDirtyCard: Rule("day", washer.pick_refusal, washer.pick),
    Scrub: Rule("day", washer.scrub_refusal, washer.scrub),
    DropDirtyCard: Rule("day", washer.drop_refusal, washer.drop),
    KnockHourglass: Rule("day", day.knock_refusal, day.knock),
    Shout: Rule("day", day.shout_refusal, day.shout),
}


def is_running(state: State) -> bool:
    return state.phase == "day"


def next_timer(state: State) -> int | None:
    return state.ends_at_ms


def waiting_for(state: State) -> tuple[int, ...]:
    if state.phase == "over":
        return ()
    return tuple(waiter.seat for waiter in state.players if not waiter.ready)


def candidates(state: State, seat: int) -> Iterator[DinerAction]:
    """Made as they are asked for, since the table often wants only the first that is legal."""
    return chain.from_iterable(_by_kind(state, seat))


def _by_kind(state: State, seat: int) -> Iterator[Iterable[DinerAction]]:
    waiter, seats = state.players[seat], range(len(state.players))
    if state.phase == "briefing":
        yield *map(Appoint, seats), Ready()
        return

    yield Shout(), CompleteOrder()
    if state.today == EventId.VALENTINES_DAY:
        yield map(Compliment, seats)
    if waiter.holding:
        yield *map(Place, seats), PlaceForGuest(), Drop()
    else:
        yield map(Grab, state.table)
    yield map(Flip, state.table)
    yield (TakeBack(token.id) for token in orders.within_reach(state, seat))

    if waiter.washing:
        yield *(Scrub(token.id) for token in state.washer.tokens), DropDirtyCard()
    else:
        yield (PickDirtyCard(card.id) for card in state.washer.cards)

    if state.today == EventId.KARAOKE_NIGHT:
        yield (Point(token, sung=True) for token in state.table)
    yield *map(Point, state.table), KnockHourglass()


def refusal(state: State, seat: int, action: DinerAction) -> DinerRefusal | None:
    rule = _RULES[type(action)]
    if rule.phase == state.phase:
        return rule.refusal(state, seat, action)
    return DinerRefusal.DAY_NOT_STARTED if rule.phase == "day" else DinerRefusal.DAY_UNDER_WAY


def perform(step: DinerStep, seat: int, action: DinerAction) -> None:
    challenges.observe(step, seat, action)
    _RULES[type(action)].perform(step, seat, action)
    if not is_running(step.state):
        return
    if ending := day.early_ending(step.state):
        week.end_day(step, ending)
    else:
        orders.seat_visitors(step)
