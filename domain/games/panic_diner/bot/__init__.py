"""The `standard` bot: it does its own part of the team's plan, and then helps with the rest."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from random import Random

from domain.games.panic_diner.actions import (
    Appoint,
    CompleteOrder,
    Compliment,
    Drop,
    DropDirtyCard,
    Flip,
    GameAction,
    Grab,
    PickDirtyCard,
    Place,
    PlaceForGuest,
    Point,
    Ready,
    Scrub,
    Shout,
    TakeBack,
)
from domain.games.panic_diner.bot.plan import Errand, Need, Plan, Where, washable
from domain.games.panic_diner.bot.sharing import left_to_people
from domain.games.panic_diner.pieces import DirtyCard, Token, has_colours
from domain.games.panic_diner.rules.challenges import EventId, needs_both_sides_seen
from domain.games.panic_diner.state import Waiter
from domain.games.panic_diner.view import View

IMPATIENCE = 0.15
"""The chance, at each move, that a bot stops waiting on a colleague for a token."""

Ideas = Iterator[GameAction]


def choose(
    view: View, legal: Sequence[GameAction], rng: Random, people: frozenset[int] = frozenset()
) -> GameAction | None:
    assert view.you is not None
    me = view.players[view.you]
    withheld = set(left_to_people(view, me, people)) if people else set()
    ideas = _briefing(view, me) if view.phase == "briefing" else _day(view, me, withheld, rng)
    allowed = set(legal) - withheld
    return next((idea for idea in ideas if idea in allowed), None)


def _briefing(view: View, me: Waiter) -> Ideas:
    """Volunteer for the role if nobody is appointed and this seat has a card to serve."""
    if view.appointed is None:
        for waiter in (me, *view.players):
            if waiter.card or waiter.has_face_down_card:
                yield Appoint(waiter.seat)
        yield Appoint(me.seat)
    yield Ready()


def _day(view: View, me: Waiter, withheld: set[GameAction], rng: Random) -> Ideas:
    """Yield useful actions, best first. The caller skips any that are not legal."""
    yield Shout()
    yield CompleteOrder()
    yield from _compliments(view, me)
    if me.finger_on:
        yield Grab(me.finger_on)

    plan = Plan(view, helper=me.seat if CompleteOrder() in withheld else None)
    if me.holding:
        yield from _serve(plan, me.holding)
    yield from _give_way(plan)
    if me.washing:
        yield from _scrub(view, plan, me.washing)

    roles = {me.seat} if PlaceForGuest() in withheld else {me.seat, None}
    mine = [errand for errand in plan.errands if errand.need.server in roles]
    theirs = [errand for errand in plan.errands if errand.need.server not in roles]
    yield from _fetch(view, mine)
    yield from _search(plan, mine, rng)
    yield from _wash(view, mine)
    yield from _turn_up(theirs)
    yield from _search(plan, theirs, rng)
    yield from _wash(view, theirs)
    yield from (PickDirtyCard(card.id) for card in washable(view))
    yield from _look_under_served(plan)
    yield from _claim_token(view, plan, mine, rng)
    yield from _point_out(view, me, theirs)


def _compliments(view: View, me: Waiter) -> Ideas:
    yield from (Compliment(each.seat) for each in view.players if each.complimenting == me.seat)
    if me.complimenting is None:
        yield from (Compliment(each.seat) for each in view.players)


def _serve(plan: Plan, token: Token) -> Ideas:
    yield PlaceForGuest()
    meant_for = plan.meant_for.get(token.id)
    for need in (meant_for, *(errand.need for errand in plan.errands)):
        if need and need.owner is not None:
            yield Place(need.owner)
    yield Drop()


def _give_way(plan: Plan) -> Ideas:
    """Take back a served token that is needed more elsewhere."""
    for _, found in plan.errands:
        if found and found.where is Where.CARD:
            yield TakeBack(found.token.id)


def _on_table(errands: Iterable[Errand]) -> Iterator[tuple[Need, Token]]:
    return ((need, found.token) for need, found in errands if found and found.where is Where.TABLE)


def _fetch(view: View, errands: list[Errand]) -> Ideas:
    for need, token in _on_table(errands):
        if need.is_due and need.filled_by is None:
            yield _reach_for(view, need, token)


def _reach_for(view: View, need: Need, token: Token) -> GameAction:
    is_unchecked = token.underside is None and needs_both_sides_seen(view.today)
    return Flip(token.id) if is_unchecked or token.dish not in need.dishes else Grab(token.id)


def _turn_up(errands: list[Errand]) -> Ideas:
    return (Flip(token.id) for need, token in _on_table(errands) if token.dish not in need.dishes)


def _search(plan: Plan, errands: list[Errand], rng: Random) -> Ideas:
    """Look under a token of the right colour, sparing those that a colleague is after."""
    for need, found in errands:
        if found is None:
            unseen = plan.unseen_for(need)
            spare = [token for token in unseen if token.id not in plan.meant_for]
            if unseen:
                yield Flip(rng.choice(spare or unseen).id)


def _wash(view: View, errands: list[Errand]) -> Ideas:
    """Pick the card that would bring back the most of the tokens that these errands wait for."""
    wanted = [found.token for _, found in errands if found and found.where is Where.WASHER]
    if not wanted:
        return

    def brings_back(card: DirtyCard) -> int:
        return sum(token.colour in card.plates or token == card.extra for token in wanted)

    best_first = sorted(washable(view), key=brings_back, reverse=True)
    yield from (PickDirtyCard(card.id) for card in best_first if brings_back(card))


def _scrub(view: View, plan: Plan, card: DirtyCard) -> Ideas:
    dirty = view.washer.tokens
    if has_colours(Counter(token.colour for token in dirty), card.bare_plates()):
        yield from (Scrub(token.id) for token in dirty if token.id in plan.meant_for)
        yield from (Scrub(token.id) for token in dirty if token.underside is None)
        yield from (Scrub(token.id) for token in dirty)
    yield DropDirtyCard()


def _look_under_served(plan: Plan) -> Ideas:
    """Check served tokens' undersides for a dish that is found nowhere else."""
    need = next((need for need, found in plan.errands if found is None), None)
    if need is None or plan.known_for(need):
        return
    suspects = [
        each for each in plan.lying if each.token.underside is None and need.suits(each.token)
    ]
    if all(each.where >= Where.CARD for each in suspects):
        yield from (TakeBack(each.token.id) for each in suspects)


def _claim_token(view: View, plan: Plan, errands: list[Errand], rng: Random) -> Ideas:
    """Point at a token that a colleague is slow to give up, and eventually take it."""
    for need, found in errands:
        waits_on_colleague = found is None or found.where is not Where.TABLE
        if waits_on_colleague and need.is_due and need.filled_by is None:
            for token, where in plan.known_for(need):
                if where is Where.TABLE:
                    is_fed_up = rng.random() < IMPATIENCE
                    yield _reach_for(view, need, token) if is_fed_up else _point(view, token)
            yield from _search(plan, [Errand(need, None)], rng)


def _point_out(view: View, me: Waiter, errands: list[Errand]) -> Ideas:
    """Point at a token that a colleague needs, unless somebody already does."""
    pointed_at = {waiter.pointing_at for waiter in view.players}
    tokens = [token for need, token in _on_table(errands) if need.is_due]
    if all(token.id != me.pointing_at for token in tokens):
        yield from (_point(view, token) for token in tokens if token.id not in pointed_at)


def _point(view: View, token: Token) -> Point:
    return Point(token.id, sung=view.today == EventId.KARAOKE_NIGHT)
