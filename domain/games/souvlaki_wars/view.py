"""What a seat or a spectator may know."""

from typing import Annotated

from msgspec import Meta

from domain.games.souvlaki_wars.content import Owner
from domain.games.souvlaki_wars.events import GameEvent, ShownEvent
from domain.games.souvlaki_wars.events.rounds import (
    EventCardsDrawn,
    EventCardsDrawnUnseen,
    FoodDrawn,
    FoodDrawnUnseen,
)
from domain.games.souvlaki_wars.pieces.cards import Hand, Piles
from domain.games.souvlaki_wars.pieces.line import Line
from domain.games.souvlaki_wars.rules.effects import EFFECTS, Caption
from domain.games.souvlaki_wars.state import Phase, Player, State
from domain.values import Seat, Value, Viewer


class DeckSizes(Value, frozen=True):
    """How many cards are left in each deck."""

    food: int
    customers: int
    events: int


class View(Value, frozen=True):
    """The table in Souvlaki Wars, as one seat or a spectator sees it."""

    you: Seat | None
    round: Annotated[int, Meta(description="0 before the first.")]
    phase: Phase
    order: Annotated[tuple[Seat, ...], Meta(description="The turn order of this phase.")]
    turns: Annotated[tuple[Seat, ...], Meta(description="The turns left, the present one first.")]
    owners: tuple[Owner, ...]
    players: tuple[Player, ...]
    offer: Line
    cancelling: Annotated[Seat | None, Meta(description="Who will cancel the next event card.")]
    decks: DeckSizes
    discards: Piles
    hand: Annotated[Hand | None, Meta(description="Null for a spectator.")]
    captions: Annotated[tuple[Caption, ...], Meta(description="For each of `hand.events`.")]


def view(state: State, viewer: Viewer, now: int) -> View:
    decks = state.decks
    hand = None if viewer is None else state.hands[viewer]
    return View(
        you=viewer,
        round=state.round,
        phase=state.phase,
        order=state.order,
        turns=state.turns,
        owners=tuple(state.owners.values()),
        players=state.players,
        offer=state.offer,
        cancelling=state.cancelling,
        decks=DeckSizes(len(decks.food), len(decks.customers), len(decks.events)),
        discards=state.discards,
        hand=hand,
        captions=tuple([EFFECTS[card.effect].caption for card in hand.events]) if hand else (),
    )


def reveal(event: GameEvent, viewer: Viewer) -> ShownEvent:
    if type(event) is FoodDrawn and event.seat != viewer:
        return FoodDrawnUnseen(event.seat, len(event.cards))
    if type(event) is EventCardsDrawn and event.seat != viewer:
        return EventCardsDrawnUnseen(event.seat, len(event.cards))
    return event
