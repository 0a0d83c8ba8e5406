"""Applying the events as a shift starts and ends."""

from msgspec.structs import replace

from domain.games.kitchen_rush.events import shift as e
from domain.games.kitchen_rush.evolve.edits import (
    account,
    cleared_away,
    earned,
    held_order,
    with_chef,
    with_order,
)
from domain.games.kitchen_rush.rules.dishes import without
from domain.games.kitchen_rush.rules.stacks import named
from domain.games.kitchen_rush.state import Account, Guest, Hourglass, State, Verdict


def evolve(state: State, event: e.ShiftEvent) -> State:
    match event:
        case e.EventDrawn(card):
            drawn = (*state.drawn_events, card)
            return replace(state, event=named(state.content.events, card), drawn_events=drawn)
        case e.ShiftStarted(shift, ends_at_ms):
            state = replace(state, phase="shift", ready=(), investments_left=0)
            return replace(state, shift=shift, ends_at_ms=ends_at_ms)
        case e.ShiftEnded(shift):
            return _ended(state, shift)
        case e.OrderJudged(verdict):
            return _judged(state, verdict)
        case e.FreeDrinksPaid(coins):
            noted = replace(account(state), free_drinks=coins)
            return replace(earned(state, -coins), last_shift=noted)
        case e.CriticIgnored(_, lost):
            noted = replace(account(state), lost_to_critics=account(state).lost_to_critics + lost)
            return replace(earned(state, reputation=-lost), last_shift=noted)
        case e.AwardWon(card):
            awards = (*state.awards, named(state.content.awards, card))
            returned = without(state.returned_awards, (card,))
            return replace(state, awards=awards, returned_awards=returned)
        case e.AwardReturned(card):
            awards = without(state.awards, (named(state.awards, card),))
            return replace(state, awards=awards, returned_awards=(*state.returned_awards, card))
        case e.SpecialistCardDrawn(card):
            cards = (*state.specialist_cards, named(state.content.specialist_cards, card))
            return replace(state, specialist_cards=cards)
        case e.SpecialistCardReturned(card):
            cards = without(state.specialist_cards, (named(state.specialist_cards, card),))
            return replace(state, specialist_cards=cards)
        case e.SpecialistPaid(coins):
            noted = replace(account(state), specialist_fees=coins)
            return replace(earned(state, -coins), last_shift=noted, used_specialist_cards=())
        case e.SalariesPaid(coins):
            noted = replace(account(state), salaries=coins)
            return replace(earned(state, -coins), last_shift=noted)
        case e.BreakStarted(shift, investments):
            return replace(state, shift=shift, event=None, investments_left=investments)


def _ended(state: State, shift: int) -> State:
    return replace(
        state,
        phase="between_shifts",
        ends_at_ms=None,
        hourglasses=tuple(Hourglass(glass.id, glass.owner) for glass in state.hourglasses),
        chefs=tuple(replace(chef, task=None, training_used=False) for chef in state.chefs),
        last_shift=Account(
            state.number, shift, opening_coins=state.coins, opening_reputation=state.reputation
        ),
    )


def _judged(state: State, verdict: Verdict) -> State:
    seat = verdict.seat
    order = held_order(state, seat, verdict.order)
    noted = replace(account(state), orders=(*account(state).orders, verdict))
    state = replace(earned(state, verdict.coins, verdict.reputation), last_shift=noted)
    if verdict.faults:
        return with_order(state, seat, replace(order, served=False))

    for dish in order.dishes:
        state = cleared_away(state, dish)
    if order.sundae:
        state = replace(state, spent_sundaes=(*state.spent_sundaes, order.sundae.id))
    patron, chef = order.patron, state.chefs[seat]
    guest = Guest(patron.id, seat, patron.kind, patron.reputation, order.sundae is not None)
    state = with_chef(state, seat, replace(chef, orders=without(chef.orders, (order,))))
    return replace(state, guests=(*state.guests, guest))
