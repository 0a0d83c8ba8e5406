"""Applying the events at reception and in the dining room."""

from typing import Literal

from msgspec.structs import replace

from domain.games.kitchen_rush.content import Patron
from domain.games.kitchen_rush.events import floor as e
from domain.games.kitchen_rush.evolve.edits import (
    earned,
    held_order,
    with_chef,
    with_order,
    with_task,
    worked,
)
from domain.games.kitchen_rush.rules.dishes import new_order, without
from domain.games.kitchen_rush.rules.stacks import named
from domain.games.kitchen_rush.state import Deck, DiningTable, State
from domain.values import with_item


def evolve(state: State, event: e.FloorEvent) -> State:
    match event:
        case e.PatronSeated(table, card, coins, seat, cleared_by):
            patron = named(state.content.patrons, card)
            state = earned(_with_table(state, table, DiningTable(patron)), coins)
            state = replace(state, deck=_drawn(state.deck, patron))
            if cleared_by is not None and (task := state.chefs[cleared_by].task):
                return with_task(
                    state, cleared_by, replace(task, newcomers=(*task.newcomers, card))
                )
            return state if seat is None else _worked_reception(state, seat, "greet")
        case e.PatronThrownOut(seat, table, card, lost):
            if sundae := state.tables[table].sundae:
                state = replace(state, spent_sundaes=(*state.spent_sundaes, sundae.id))
            deck = replace(state.deck, thrown_out=(*state.deck.thrown_out, card))
            state = _with_table(replace(state, deck=deck), table, DiningTable())
            return _worked_reception(earned(state, reputation=-lost), seat, "throw_out")
        case e.PatronsReshuffled():
            deck = replace(state.deck, reshuffled=state.deck.thrown_out, thrown_out=())
            return replace(state, deck=deck)
        case e.OrderTaken(seat, table, card):
            chef = state.chefs[seat]
            order = new_order(named(state.content.patrons, card), state.tables[table].sundae)
            state = with_chef(state, seat, replace(chef, orders=(*chef.orders, order)))
            return worked(_with_table(state, table, DiningTable()), seat)
        case e.OrderServed(seat, card, tip):
            order = replace(held_order(state, seat, card), served=True, tipped=True)
            return worked(earned(with_order(state, seat, order), tip), seat)
        case e.SundaesOffered(seat, coins):
            return worked(earned(state, coins), seat)
        case e.SundaeRequested(table, card):
            sundae = named(state.content.sundaes, card)
            return _with_table(state, table, replace(state.tables[table], sundae=sundae))
        case e.SundaesReshuffled():
            return replace(state, spent_sundaes=())


def _with_table(state: State, number: int, table: DiningTable) -> State:
    return replace(state, tables=with_item(state.tables, number, table))


def _worked_reception(state: State, seat: int, job: Literal["greet", "throw_out"]) -> State:
    task = state.chefs[seat].task
    return worked(with_task(state, seat, replace(task, only=job) if task else None), seat)


def _drawn(deck: Deck, patron: Patron) -> Deck:
    if patron.id in deck.reshuffled:
        return replace(deck, reshuffled=without(deck.reshuffled, (patron.id,)))
    critics = deck.critics - (patron.kind == "critic")
    return replace(
        deck,
        piles=tuple(replace(p, cards=p.cards - (patron.kind in p.kinds)) for p in deck.piles),
        critics=critics,
        critics_within=deck.critics_within - 1 if critics else 0,
    )
