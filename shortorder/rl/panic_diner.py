"""Encode Panic Diner. Tokens and visitor cards keep their ids."""

from collections.abc import Iterator, Sequence
from typing import get_args

from domain.games.panic_diner import actions as do
from domain.games.panic_diner.options import GameTerms
from domain.games.panic_diner.pieces import DirtyCard, Plate, Token, served
from domain.games.panic_diner.state import DAYS, Phase, Waiter
from domain.games.panic_diner.state.opening import opening
from domain.games.panic_diner.view import View
from domain.values import Action
from shortorder.rl.encoding import (
    Numbers,
    Section,
    Slots,
    around,
    counts,
    flags,
    joined,
    one_hot,
    rows,
    seat_slots,
)

_PHASES = get_args(Phase)
_NO_PLATE = Plate("", "food", None)
_NO_CARD = DirtyCard("", ())


class PanicDiner:
    def __init__(self, terms: GameTerms) -> None:
        box = opening(terms)
        self._players = terms.players
        self._tokens, self._cards = list(box.table), list(box.visitors)
        self._dishes = [dish.id for dish in terms.content.dishes]
        self._colours = sorted({entry.colour for entry in terms.content.tokens})
        self._challenges = list(dict.fromkeys(card.id for card in box.challenge_stack))
        self._longest_order = max(len(card.plates) for card in box.visitors.values())

    def actions(self) -> Iterator[Action]:
        yield from (do.Ready(), do.CompleteOrder(), do.PlaceForGuest(), do.Drop())
        yield from (do.DropDirtyCard(), do.Shout(), do.KnockHourglass())
        for at_seat in (do.Place, do.Appoint, do.Compliment):
            yield from map(at_seat, range(self._players))
        for on_token in (do.Grab, do.Flip, do.TakeBack, do.Scrub, do.Point):
            yield from map(on_token, self._tokens)
        yield from (do.Point(token, sung=True) for token in self._tokens)
        yield from map(do.PickDirtyCard, self._cards)

    def slots(self, view: View) -> Slots:
        return {"seat": seat_slots(view.you, self._players)}

    def observe(self, view: View) -> Iterator[Section]:
        waiters = [view.players[seat] for seat in around(view.you, self._players)]
        dirty = {card.id: card for card in view.washer.cards}
        wanted = [plate.dish for plate in view.guest_plates if plate.token is None]
        today = [view.stars_left, view.spoiled is not None]
        yield "phase", one_hot(view.phase, _PHASES) + one_hot(view.day, range(1, DAYS + 1))
        yield "progress", [sum(view.awards), *today, view.stack_size, len(view.washed)]
        yield "challenge", one_hot(view.today, self._challenges)
        yield "past_challenges", flags(view.past_challenges, self._challenges)
        yield "players", joined(self._waiter(view, waiter, waiters) for waiter in waiters)
        yield "guest", counts(wanted, self._dishes)
        yield "tokens", self._all_tokens(view, waiters)
        cards = [dirty.get(card) for card in self._cards]
        yield "washer", rows(self._bare_plates, cards, len(cards), _NO_CARD)

    def _waiter(self, view: View, waiter: Waiter, waiters: Sequence[Waiter]) -> Numbers:
        plates = waiter.card.plates if waiter.card else ()
        return [
            *(waiter.ready, waiter.has_face_down_card, waiter.owes_shout),
            *(view.appointed == waiter.seat, waiter.stars, waiter.orders_today),
            *one_hot(waiter.complimenting, (each.seat for each in waiters)),
            *rows(self._plate, plates, self._longest_order, _NO_PLATE),
            *rows(self._bare_plates, [waiter.washing], 1, _NO_CARD),
        ]

    def _plate(self, plate: Plate) -> Numbers:
        face = one_hot(plate.dish, self._dishes) + one_hot(plate.colour, self._colours)
        return [*face, plate.token is not None]

    def _bare_plates(self, card: DirtyCard) -> Numbers:
        return counts(card.bare_plates(), self._colours)

    def _all_tokens(self, view: View, waiters: Sequence[Waiter]) -> Numbers:
        places = [view.table, view.washer.contents(), served(view.guest_plates)]
        for waiter in waiters:
            places.append([waiter.holding] if waiter.holding else [])
            places += [card.tokens() if card else [] for card in (waiter.card, waiter.washing)]
        described = {
            token.id: one_hot(place, range(len(places))) + self._token(token, waiters)
            for place, tokens in enumerate(places)
            for token in tokens
        }
        return joined(described[token] for token in self._tokens)

    def _token(self, token: Token, waiters: Sequence[Waiter]) -> Numbers:
        return [
            *one_hot(token.dish, self._dishes),
            *one_hot(token.underside, self._dishes),
            *one_hot(token.colour, self._colours),
            any(waiter.pointing_at == token.id for waiter in waiters),
            waiters[0].finger_on == token.id,
        ]
