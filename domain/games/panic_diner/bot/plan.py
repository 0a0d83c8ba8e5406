"""Which token should go on which plate.

The plan depends only on what everyone sees, so bots agree on it without a word between them.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

from domain.games.panic_diner.pieces import (
    Colour,
    DirtyCard,
    DishId,
    Token,
    TokenId,
    VisitorCard,
    has_colours,
    served,
)
from domain.games.panic_diner.pieces.matching import max_matching
from domain.games.panic_diner.rules.challenges import (
    is_ahead_on_tips,
    is_next_course,
    lacks_extra,
    owes_an_order,
    server_of,
)
from domain.games.panic_diner.state import Waiter
from domain.games.panic_diner.view import View


class Where(IntEnum):
    """Where a token is, handiest first."""

    HAND = 0
    TABLE = 1
    SINK = 2
    WASHER = 3
    CAT = 4
    CARD = 5
    STUCK = 6
    """In the washer, where no card that can be washed would bring it back."""


class Lying(NamedTuple):
    token: Token
    where: Where


class Need(NamedTuple):
    """A plate, or a Happy Hour extra, and who must fill it. Anyone may serve the guest."""

    owner: int | None
    server: int | None
    dishes: tuple[DishId, ...]
    colour: Colour | None
    filled_by: Token | None
    is_due: bool = True

    def suits(self, token: Token) -> bool:
        return self.colour is None or self.colour == token.colour


class Errand(NamedTuple):
    """An unmet need and the token meant for it, unless none is known to be free."""

    need: Need
    found: Lying | None


class Plan:
    def __init__(self, view: View, helper: int | None = None) -> None:
        """`helper` is a seat that has taken its share of the stars, so its order is left out."""
        self.lying = list(_survey(view))
        self._any_stuck = any(each.where is Where.STUCK for each in self.lying)
        self._bearing: defaultdict[DishId, list[Lying]] = defaultdict(list)
        self._unexplored: set[Colour | None] = set()
        for each in self.lying:
            self._bearing[each.token.dish].append(each)
            if each.token.underside:
                self._bearing[each.token.underside].append(each)
            elif each.where < Where.CARD:
                self._unexplored |= {each.token.colour, None}

        needs = [need for order in self._orders(view, helper) for need in _filled_first(order)]
        granted = max_matching([self._choices(need) for need in needs])
        by_id = {each.token.id: each for each in self.lying}
        self.meant_for: dict[TokenId, Need] = {
            token: needs[index] for index, token in granted.items()
        }
        self.errands = [
            Errand(need, by_id[granted[index]] if index in granted else None)
            for index, need in enumerate(needs)
            if need.filled_by is None or need.filled_by.id != granted.get(index)
        ]
        """Most urgent first."""

    def known_for(self, need: Need) -> list[Lying]:
        """List the tokens known to show the dish needed, the easiest to reach first."""
        known = (each for dish in need.dishes for each in self._bearing[dish])
        return sorted(
            (each for each in known if need.suits(each.token)),
            key=lambda each: (each.where, each.token.dish not in need.dishes, each.token.id),
        )

    def unseen_for(self, need: Need) -> list[Token]:
        """List the tokens within reach whose unseen underside might be the dish needed."""
        return [
            token
            for token, where in self.lying
            if where is Where.TABLE and token.underside is None and need.suits(token)
        ]

    def _orders(self, view: View, helper: int | None) -> list[list[Need]]:
        """List the orders to work on, most urgent first."""
        guest = [Need(None, None, (p.dish,), None, p.token) for p in view.guest_plates]
        if guest and not self._is_stuck(guest):
            return [guest]
        waiters = sorted(view.players, key=lambda waiter: _urgency(view, waiter))
        orders = [
            list(_order(view, each.seat, each.card))
            for each in waiters
            if each.card and each.seat != helper
        ]
        # Only more orders free what is stuck, so an order that waits for the washer gives way.
        return sorted([*orders, guest], key=self._is_stuck)

    def _is_stuck(self, order: list[Need]) -> bool:
        """Say whether the order cannot be filled without a token that is stuck in the washer."""
        if not self._any_stuck:
            return False
        free = [
            [each.token.id for each in self.known_for(need) if each.where is not Where.STUCK]
            for need in order
        ]
        filled = max_matching(free)
        return any(
            index not in filled and need.colour not in self._unexplored
            for index, need in enumerate(order)
        )

    def _choices(self, need: Need) -> list[TokenId]:
        # Nothing served is disturbed while a token that might do is still to be looked under.
        if need.colour not in self._unexplored:
            choices = [each.token.id for each in self.known_for(need)]
            return [need.filled_by.id, *choices] if need.filled_by else choices
        if need.filled_by:
            return [need.filled_by.id]
        return [each.token.id for each in self.known_for(need) if each.where < Where.CARD]


def _survey(view: View) -> Iterator[Lying]:
    covered = view.cat.covered if view.cat else ()
    yield from (Lying(t, Where.CAT if t.id in covered else Where.TABLE) for t in view.table)
    yield from _survey_washer(view)
    yield from (Lying(token, Where.CARD) for token in served(view.guest_plates))
    for waiter in view.players:
        if waiter.holding:
            yield Lying(waiter.holding, Where.HAND)
        if waiter.washing:
            yield from (Lying(token, Where.SINK) for token in waiter.washing.tokens())
        if waiter.card:
            yield from (Lying(token, Where.CARD) for token in waiter.card.tokens())


def _survey_washer(view: View) -> Iterator[Lying]:
    cards = [*washable(view), *(waiter.washing for waiter in view.players if waiter.washing)]
    colours = {colour for card in cards for colour in card.bare_plates()}
    card_ids = {card.id for card in cards}
    for token in view.washer.tokens:
        yield Lying(token, Where.WASHER if token.colour in colours else Where.STUCK)
    for card in view.washer.cards:
        if card.extra:
            yield Lying(card.extra, Where.WASHER if card.id in card_ids else Where.STUCK)


def washable(view: View) -> list[DirtyCard]:
    """List the cards that can be washed with the tokens that other washers will leave."""
    spare = Counter(token.colour for token in view.washer.tokens)
    for waiter in view.players:
        if waiter.washing:
            spare -= Counter(waiter.washing.bare_plates())
    return [card for card in view.washer.cards if has_colours(spare, card.plates)]


def _filled_first(order: list[Need]) -> list[Need]:
    """Put the filled plates first, so that they keep their tokens."""
    return sorted(order, key=lambda need: need.filled_by is None)


def _urgency(view: View, waiter: Waiter) -> tuple[bool, bool, int]:
    """Rank first the seat that the day waits for, then the fullest card."""
    return (
        not owes_an_order(waiter, view.today, view.appointed),
        is_ahead_on_tips(waiter, view.today, view.players),
        sum(plate.token is None for plate in waiter.card.plates) if waiter.card else 0,
    )


def _order(view: View, owner: int, card: VisitorCard) -> Iterator[Need]:
    today = view.today
    for index, plate in enumerate(card.plates):
        server = server_of(plate, owner, today, view.appointed, len(view.players))
        is_due = is_next_course(card, index, today)
        yield Need(owner, server, (plate.dish,), plate.colour, plate.token, is_due)
    if card.extra or lacks_extra(card, today):
        yield Need(owner, owner, tuple(plate.dish for plate in card.plates), None, card.extra)
