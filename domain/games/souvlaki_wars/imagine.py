"""A whole position from one view of it, for bots that search."""

from collections.abc import Iterable
from itertools import islice
from random import Random
from typing import TypeVar

from domain.games.souvlaki_wars.options import GameTerms
from domain.games.souvlaki_wars.pieces.cards import (
    CustomerCard,
    EventCard,
    FoodCard,
    Hand,
    Piles,
    by_id,
)
from domain.games.souvlaki_wars.state import State, customer_cards_in_play
from domain.games.souvlaki_wars.state.opening import box
from domain.games.souvlaki_wars.view import View

Card = TypeVar("Card", FoodCard, CustomerCard, EventCard)


def imagine(view: View, terms: GameTerms, rng: Random) -> State:
    """Deal the cards that the viewer cannot see to the other hands, and the rest to the decks."""
    cards, discards, mine = (
        box(terms.content, terms.options.events),
        view.discards,
        view.hand or Hand(),
    )
    food = _unseen(cards.food, discards.food + mine.food)
    events = _unseen(cards.events, discards.events + mine.events)
    in_play = customer_cards_in_play(view.offer, view.players)
    customers = _unseen(cards.customers, (*discards.customers, *in_play))

    rng.shuffle(food)
    rng.shuffle(events)
    food_deck, event_deck = iter(food), iter(events)
    hands = tuple(
        mine
        if seat == view.you
        else Hand(
            tuple(islice(food_deck, player.food_count)),
            tuple(islice(event_deck, player.event_count)),
        )
        for seat, player in enumerate(view.players)
    )
    return State(
        options=terms.options,
        owners={owner.id: owner for owner in view.owners},
        round=view.round,
        phase=view.phase,
        order=view.order,
        turns=view.turns,
        players=view.players,
        offer=view.offer,
        cancelling=view.cancelling,
        discards=discards,
        hands=hands,
        decks=Piles(
            food=tuple(sorted(food_deck, key=by_id)),
            customers=tuple(customers),
            events=tuple(sorted(event_deck, key=by_id)),
        ),
    )


def _unseen(cards: tuple[Card, ...], seen: Iterable[Card]) -> list[Card]:
    ids = {card.id for card in seen}
    return [card for card in cards if card.id not in ids]
