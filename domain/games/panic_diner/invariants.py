"""What holds after every step."""

from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from domain.games.panic_diner.content import Content
from domain.games.panic_diner.options import GameTerms
from domain.games.panic_diner.pieces import Plate, VisitorCard
from domain.games.panic_diner.rules.challenges import ROLES, EventId
from domain.games.panic_diner.state import DAYS, State
from domain.games.panic_diner.state.opening import token_entries


def check(state: State, terms: GameTerms) -> Iterator[str]:
    yield from _tokens(state, terms.content)
    yield from _cards(state, terms.content)
    yield from _plates(state)
    yield from _stars(state)
    yield from _calendar(state)
    yield from _cat(state)


def _tokens(state: State, content: Content) -> Iterator[str]:
    tokens = list(state.tokens())
    if len({token.id for token in tokens}) != len(tokens):
        yield "a token is in two places"
    in_play = Counter(
        (token.colour, frozenset((token.dish, token.underside or state.unseen.get(token.id))))
        for token in tokens
    )
    printed = Counter((entry.colour, frozenset(entry.faces)) for entry in token_entries(content))
    if in_play.items() != printed.items():
        yield "the tokens in play are not the pack's"
    if state.unseen.keys() != {token.id for token in tokens if token.underside is None}:
        yield "an underside is both seen and unseen, or neither"


def _cards(state: State, content: Content) -> Iterator[str]:
    cards = (*state.stack, *filter(None, state.face_down), *state.cards_in_sight())
    if sorted(cards) != sorted(state.visitors):
        yield "a visitor card is missing, or in two places"
    for waiter, face_down in zip(state.players, state.face_down, strict=True):
        if waiter.has_face_down_card != bool(face_down) or (face_down and waiter.card):
            yield f"seat {waiter.seat} has a stray face-down card"
        if waiter.card and _as_printed(waiter.card) != state.visitors.get(waiter.card.id):
            yield f"seat {waiter.seat}'s card is not the pack's"

    printed = sum(e.copies for e in content.events) + sum(g.copies for g in content.guests)
    revealed = len(state.past_challenges) + bool(state.challenge)
    if revealed != state.day or revealed + len(state.challenge_stack) != printed:
        yield "the challenges revealed are not one a day"


def _as_printed(card: VisitorCard) -> VisitorCard:
    plates = tuple(replace(plate, token=None) for plate in card.plates)
    return replace(card, plates=plates, extra=None)


def _plates(state: State) -> Iterator[str]:
    if not all(map(_is_as_ordered, state.guest_plates)):
        yield "the guest was served a dish that they did not order"
    for waiter in state.players:
        if waiter.card and not all(map(_is_as_ordered, waiter.card.plates)):
            yield f"seat {waiter.seat}'s card holds a token that does not match its plate"
        if card := waiter.washing:
            scrubbed = Counter(token.colour for token in card.scrubbed)
            if not scrubbed < Counter(card.plates):
                yield f"seat {waiter.seat}'s dirty card is finished, or holds a wrong colour"


def _is_as_ordered(plate: Plate) -> bool:
    token = plate.token
    return token is None or (token.dish == plate.dish and plate.suits(token))


def _stars(state: State) -> Iterator[str]:
    stars = (state.stars_left, *(waiter.stars for waiter in state.players))
    if sum(stars) != state.stars_a_day or min(stars) < 0:
        yield "the stars do not add up"


def _calendar(state: State) -> Iterator[str]:
    days_played = DAYS if state.phase == "over" else max(state.day - 1, 0)
    if state.day > DAYS or len(state.awards) != days_played:
        yield "there is not one award token for each day played"
    if (state.phase == "day") != (state.ends_at_ms is not None):
        yield "the hourglass runs outside the day, or stands still in it"
    if state.appointed is None:
        if state.phase == "day" and state.today in ROLES:
            yield "the day started with its role unfilled"
    elif state.today not in ROLES or state.appointed >= len(state.players):
        yield "the appointment names no role, or no seat"
    if state.phase != "day" and any(each.holding or each.washing for each in state.players):
        yield "a seat holds something outside the day"


def _cat(state: State) -> Iterator[str]:
    """A Sleeping Cat day that release 0.1.0 began has no cat, so none is required."""
    if state.cat is None:
        return
    if state.phase != "day" or state.today != EventId.SLEEPING_CAT:
        yield "the cat is in the diner outside its day"
    if not state.table.keys() >= state.cat.covered:
        yield "the cat lies on a token that is not on the table"
