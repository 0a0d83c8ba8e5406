"""Moving pieces from place to place, with no regard for the rules."""

from collections.abc import Collection, Iterable
from typing import TypeVar

from msgspec.structs import replace

from domain.games.panic_diner.pieces import CardId, DirtyCard, Plate, Token, TokenId, Washer, served
from domain.games.panic_diner.state import State, Waiter
from domain.values import with_item

T = TypeVar("T")


def with_waiter(state: State, seat: int, **changes: object) -> State:
    waiter = replace(state.players[seat], **changes)
    return replace(state, players=with_item(state.players, seat, waiter))


def serve(plates: tuple[Plate, ...], index: int, token: Token | None) -> tuple[Plate, ...]:
    return with_item(plates, index, replace(plates[index], token=token))


def to_table(state: State, tokens: Iterable[Token]) -> State:
    table = state.table | {token.id: token for token in tokens}
    return replace(state, table=dict(sorted(table.items())))


def off_table(state: State, token: TokenId) -> State:
    """Take a token off the table, and clear any finger on it or pointing at it."""
    players = tuple(
        replace(
            waiter,
            finger_on=None if waiter.finger_on == token else waiter.finger_on,
            pointing_at=None if waiter.pointing_at == token else waiter.pointing_at,
        )
        for waiter in state.players
    )
    return replace(state, table=without(state.table, token), players=players)


def without(by_token: dict[TokenId, T], token: TokenId) -> dict[TokenId, T]:
    rest = by_token.copy()
    rest.pop(token, None)
    return rest


def back_to_table(state: State, ids: Collection[TokenId]) -> State:
    """Return tokens to the table from hands, visitors' cards and the guest's card."""
    out = (*served(state.guest_plates), *(t for waiter in state.players for t in waiter.tokens()))
    return replace(
        to_table(state, (token for token in out if token.id in ids)),
        players=tuple(_giving_up(waiter, ids) for waiter in state.players),
        guest_plates=_cleared(state.guest_plates, ids),
    )


def _giving_up(waiter: Waiter, ids: Collection[TokenId]) -> Waiter:
    card = waiter.card
    if card:
        card = replace(card, plates=_cleared(card.plates, ids), extra=_unless(card.extra, ids))
    return replace(waiter, card=card, holding=_unless(waiter.holding, ids))


def _cleared(plates: tuple[Plate, ...], ids: Collection[TokenId]) -> tuple[Plate, ...]:
    return tuple(replace(plate, token=_unless(plate.token, ids)) for plate in plates)


def _unless(token: Token | None, ids: Collection[TokenId]) -> Token | None:
    return None if token and token.id in ids else token


def to_washer(state: State, card: DirtyCard, tokens: Iterable[Token]) -> State:
    washer = Washer((*state.washer.cards, card), (*state.washer.tokens, *tokens))
    return replace(state, washer=washer)


def back_to_washer(state: State, cards: Collection[CardId]) -> State:
    for waiter in state.players:
        if (card := waiter.washing) and card.id in cards:
            state = to_washer(state, replace(card, scrubbed=()), card.scrubbed)
            state = with_waiter(state, waiter.seat, washing=None)
    return state


def off_stack(state: State, card: CardId) -> State:
    return replace(state, stack=tuple(each for each in state.stack if each != card))


def set_aside(state: State, cards: Iterable[CardId]) -> State:
    return replace(state, washed=tuple(sorted((*state.washed, *cards))))
