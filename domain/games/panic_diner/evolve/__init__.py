"""How each event changes the state."""

from typing import assert_never

from msgspec.structs import replace

from domain.games.panic_diner import events as e
from domain.games.panic_diner.evolve import edits
from domain.games.panic_diner.evolve.edits import with_waiter
from domain.games.panic_diner.pieces import DirtyCard, Washer, served
from domain.games.panic_diner.state import DAYS, State, Waiter
from domain.values import with_item


def evolve(state: State, event: e.GameEvent) -> State:
    match event:
        case e.TokenFlipped():
            return _flipped(state, event)
        case e.TokenGrabbed(seat, token):
            return with_waiter(edits.off_table(state, token), seat, holding=state.table[token])
        case e.TokenPlaced():
            return _placed(state, event)
        case e.TokenPlacedForGuest():
            return _placed_for_guest(state, event)
        case e.TokenDropped(_, token):
            return edits.back_to_table(state, (token,))
        case e.TokenTakenBack(seat, token):
            return _forget_compliments(edits.back_to_table(state, (token,)), seat)
        case e.TokenPointedAt(seat, token):
            return with_waiter(state, seat, pointing_at=token)
        case e.OrderCompleted():
            return _completed(state, event)
        case e.VisitorSeated(seat, card):
            state = replace(state, face_down=with_item(state.face_down, seat, None))
            state = edits.off_stack(state, card.id)
            return with_waiter(state, seat, card=card, has_face_down_card=False)

        case e.DirtyCardPicked():
            return _picked(state, event)
        case e.TokenScrubbed():
            return _scrubbed(state, event)
        case e.DirtyCardDropped(_, card):
            return edits.back_to_washer(state, (card,))
        case e.CardWashed(seat, card, tokens):
            clean = (token for token in state.players[seat].tokens() if token.id in tokens)
            state = edits.set_aside(edits.to_table(state, clean), (card,))
            return with_waiter(state, seat, washing=None)

        case e.TokenTouched(seat, token):
            return with_waiter(state, seat, finger_on=token)
        case e.FingerLifted(seat):
            return with_waiter(state, seat, finger_on=None)
        case e.Complimented(seat, to):
            return with_waiter(state, seat, complimenting=to)
        case e.Shouted(seat) | e.ShoutMissed(seat):
            return with_waiter(state, seat, owes_shout=False)
        case e.CatSettled(cat):
            return replace(state, cat=cat)
        case e.HourglassKnocked(seat, star_returned):
            return _give_stars(state, seat, -int(star_returned))
        case e.DaySpoiled(_, blunder):
            return replace(state, spoiled=blunder)

        case e.TokensSpread(tokens, undersides):
            table = {token.id: token for token in tokens}
            return replace(state, table=table, unseen=dict(zip(table, undersides, strict=True)))
        case e.ChallengeRevealed():
            return _briefed(state, event)
        case e.VisitorDealt(seat, card):
            state = replace(state, face_down=with_item(state.face_down, seat, card))
            return with_waiter(edits.off_stack(state, card), seat, has_face_down_card=True)
        case e.Appointed(_, appointed):
            return replace(state, appointed=appointed)
        case e.SeatReady(seat):
            return with_waiter(state, seat, ready=True)
        case e.DayStarted(_, ends_at_ms):
            players = tuple(replace(waiter, ready=False) for waiter in state.players)
            return replace(state, phase="day", ends_at_ms=ends_at_ms, players=players)
        case e.DayEnded():
            return _ended(state, event)
        case e.TidiedUp(tokens, cards):
            return edits.back_to_washer(edits.back_to_table(state, tokens), cards)
        case e.WasherEmptied(_, cards):
            state = edits.to_table(state, state.washer.contents())
            return edits.set_aside(replace(state, washer=Washer()), cards)
        case e.StackRefilled(cards):
            return replace(state, stack=tuple(sorted((*state.stack, *cards))), washed=())
        case _:
            assert_never(event)


def _flipped(state: State, event: e.TokenFlipped) -> State:
    token = replace(state.table[event.token], dish=event.dish, underside=event.underside)
    unseen = edits.without(state.unseen, token.id)
    return replace(state, table=state.table | {token.id: token}, unseen=unseen)


def _placed(state: State, event: e.TokenPlaced) -> State:
    token, card = state.players[event.seat].holding, state.players[event.owner].card
    assert card is not None
    if event.plate is None:
        card = replace(card, extra=token)
    else:
        card = replace(card, plates=edits.serve(card.plates, event.plate, token))
    return with_waiter(with_waiter(state, event.seat, holding=None), event.owner, card=card)


def _placed_for_guest(state: State, event: e.TokenPlacedForGuest) -> State:
    waiter = state.players[event.seat]
    plates = edits.serve(state.guest_plates, event.plate, waiter.holding)
    state = replace(state, guest_plates=plates)
    return with_waiter(state, event.seat, holding=None, served_to_guest=waiter.served_to_guest + 1)


def _completed(state: State, event: e.OrderCompleted) -> State:
    seat, waiter = event.seat, state.players[event.seat]
    card = waiter.card
    assert card is not None
    dirty = DirtyCard(card.id, card.back, extra=card.extra)
    state = edits.to_washer(state, dirty, served(card.plates))
    state = _forget_compliments(_give_stars(state, seat, int(event.star)), seat)
    orders = waiter.orders_today + 1
    return with_waiter(state, seat, card=None, orders_today=orders, owes_shout=event.owes_shout)


def _give_stars(state: State, seat: int, stars: int) -> State:
    state = replace(state, stars_left=state.stars_left - stars)
    return with_waiter(state, seat, stars=state.players[seat].stars + stars)


def _forget_compliments(state: State, seat: int) -> State:
    """Drop the compliments paid by or to a seat whose card is not full."""
    for waiter in state.players:
        if seat in (waiter.seat, waiter.complimenting):
            state = with_waiter(state, waiter.seat, complimenting=None)
    return state


def _picked(state: State, event: e.DirtyCardPicked) -> State:
    cards = dict(state.washer.cards_by_id)
    state = with_waiter(state, event.seat, washing=cards.pop(event.card))
    return replace(state, washer=replace(state.washer, cards=tuple(cards.values())))


def _scrubbed(state: State, event: e.TokenScrubbed) -> State:
    tokens = dict(state.washer.tokens_by_id)
    card = state.players[event.seat].washing
    assert card is not None
    card = replace(card, scrubbed=(*card.scrubbed, tokens.pop(event.token)))
    washer = replace(state.washer, tokens=tuple(tokens.values()))
    return with_waiter(replace(state, washer=washer), event.seat, washing=card)


def _briefed(state: State, event: e.ChallengeRevealed) -> State:
    # A log keeps a card's text as the release that wrote it worded it.
    stack = list(state.challenge_stack)
    printed = next(card for card in stack if card.id == event.challenge.id)
    stack.remove(replace(event.challenge, text=printed.text))
    return replace(
        state,
        day=event.day,
        challenge=event.challenge,
        challenge_stack=tuple(stack),
        past_challenges=(*state.past_challenges, state.today) if state.today else (),
        guest_plates=event.challenge.plates,
    )


def _ended(state: State, event: e.DayEnded) -> State:
    return replace(
        state,
        phase="over" if event.day == DAYS else "briefing",
        ends_at_ms=None,
        awards=(*state.awards, event.won),
        stars_left=state.stars_a_day,
        appointed=None,
        spoiled=None,
        cat=None,
        players=tuple(
            Waiter(each.seat, card=each.card, holding=each.holding, washing=each.washing)
            for each in state.players
        ),
    )
