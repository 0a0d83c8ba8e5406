"""Whose move it is, what they might do, and which rule answers each action."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from typing import Any

from domain.games.panic_diner import actions as a
from domain.games.panic_diner.actions import GameAction
from domain.games.panic_diner.events import GameStep
from domain.games.panic_diner.refusals import GameRefusal
from domain.games.panic_diner.rules import cat, challenges, day, hands, orders, washer, week
from domain.games.panic_diner.rules.challenges import EventId
from domain.games.panic_diner.state import Phase, State


@dataclass(frozen=True, slots=True)
class _Rule:
    refusal: Callable[[State, int, Any], GameRefusal | None]
    perform: Callable[[GameStep, int, Any], None]
    phase: Phase = "day"


# A table, not a `match`: some 150 candidates are judged for each seat at every step.
_RULES: dict[type[GameAction], _Rule] = {
    a.Appoint: _Rule(day.appoint_refusal, day.appoint, "briefing"),
    a.Ready: _Rule(day.ready_refusal, day.ready, "briefing"),
    a.Flip: _Rule(hands.flip_refusal, hands.flip),
    a.Grab: _Rule(hands.grab_refusal, hands.grab),
    a.Drop: _Rule(hands.drop_refusal, hands.drop),
    a.Point: _Rule(hands.point_refusal, hands.point),
    a.Place: _Rule(orders.place_refusal, orders.place),
    a.PlaceForGuest: _Rule(orders.place_for_guest_refusal, orders.place_for_guest),
    a.TakeBack: _Rule(orders.take_back_refusal, orders.take_back),
    a.CompleteOrder: _Rule(orders.complete_refusal, orders.complete),
    a.Compliment: _Rule(orders.compliment_refusal, orders.compliment),
    a.PickDirtyCard: _Rule(washer.pick_refusal, washer.pick),
    a.Scrub: _Rule(washer.scrub_refusal, washer.scrub),
    a.DropDirtyCard: _Rule(washer.drop_refusal, washer.drop),
    a.KnockHourglass: _Rule(day.knock_refusal, day.knock),
    a.Shout: _Rule(day.shout_refusal, day.shout),
}


def is_running(state: State) -> bool:
    return state.phase == "day"


def nobody_is_idle(state: State) -> bool:
    """Anybody may point at a token on the table."""
    return is_running(state) and bool(state.table)


def next_timer(state: State) -> int | None:
    if state.cat and state.ends_at_ms is not None:
        return min(state.cat.moves_at_ms, state.ends_at_ms)
    return state.ends_at_ms


def on_timer(step: GameStep) -> None:
    if next_timer(step.state) == step.state.ends_at_ms:
        week.end_day(step, "time_up")
    else:
        cat.settle(step)


def waiting_for(state: State) -> tuple[int, ...]:
    if state.phase == "over":
        return ()
    return tuple(waiter.seat for waiter in state.players if not waiter.ready)


def candidates(state: State, seat: int) -> Iterator[GameAction]:
    """Yield lazily, since the table often wants only the first legal action."""
    return chain.from_iterable(_by_kind(state, seat))


def _by_kind(state: State, seat: int) -> Iterator[Iterable[GameAction]]:
    waiter, seats = state.players[seat], range(len(state.players))
    if state.phase == "briefing":
        yield *map(a.Appoint, seats), a.Ready()
        return

    yield a.Shout(), a.CompleteOrder()
    if state.today == EventId.VALENTINES_DAY:
        yield map(a.Compliment, seats)
    if waiter.holding:
        yield *map(a.Place, seats), a.PlaceForGuest(), a.Drop()
    else:
        yield map(a.Grab, state.table)
    yield map(a.Flip, state.table)
    yield (a.TakeBack(token.id) for token in orders.within_reach(state, seat))

    if waiter.washing:
        yield *(a.Scrub(token.id) for token in state.washer.tokens), a.DropDirtyCard()
    else:
        yield (a.PickDirtyCard(card.id) for card in state.washer.cards)

    if state.today == EventId.KARAOKE_NIGHT:
        yield (a.Point(token, sung=True) for token in state.table)
    yield *map(a.Point, state.table), a.KnockHourglass()


def refusal(state: State, seat: int, action: GameAction) -> GameRefusal | None:
    rule = _RULES[type(action)]
    if rule.phase == state.phase:
        return rule.refusal(state, seat, action)
    return GameRefusal.DAY_NOT_STARTED if rule.phase == "day" else GameRefusal.DAY_UNDER_WAY


def perform(step: GameStep, seat: int, action: GameAction) -> None:
    challenges.observe(step, seat, action)
    _RULES[type(action)].perform(step, seat, action)
    if not is_running(step.state):
        return
    if ending := day.early_ending(step.state):
        week.end_day(step, ending)
    else:
        orders.seat_visitors(step)
