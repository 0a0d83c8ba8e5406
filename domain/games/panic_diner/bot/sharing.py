"""What a bot leaves for people: a star each, and their share of a guest's plates."""

from collections.abc import Iterator

from domain.games.panic_diner.actions import CompleteOrder, Compliment, GameAction, PlaceForGuest
from domain.games.panic_diner.rules.challenges import EventId, owes_an_order
from domain.games.panic_diner.state import Waiter
from domain.games.panic_diner.view import View


def left_to_people(view: View, me: Waiter, people: frozenset[int]) -> Iterator[GameAction]:
    """Yield the actions that would take more than this bot's share."""
    if view.guest_plates:
        if _spare_plates(view, people) < 1:
            yield PlaceForGuest()
    elif view.today == EventId.VALENTINES_DAY:
        greedy = (each for each in view.players if not _may_pair(view, me, each, people))
        yield from (Compliment(each.seat) for each in greedy)
    # No person can take the last star while this bot's role owes an order.
    elif _spare_stars(view, people) < 1 and not owes_an_order(me, view.today, view.appointed):
        yield CompleteOrder()


def _spare_plates(view: View, people: frozenset[int]) -> int:
    share = max(1, len(view.guest_plates) // len(view.players))
    reserved = sum(max(0, share - view.players[seat].served_to_guest) for seat in people)
    return sum(plate.token is None for plate in view.guest_plates) - reserved


def _spare_stars(view: View, people: frozenset[int]) -> int:
    """Count the stars left after one for each person in need, and for a role that owes an order."""
    if not any(_needs_a_star(each, people) for each in view.players):
        return view.stars_left
    return view.stars_left - sum(
        _needs_a_star(each, people) or owes_an_order(each, view.today, view.appointed)
        for each in view.players
    )


def _needs_a_star(waiter: Waiter, people: frozenset[int]) -> bool:
    """A person without a visitor cannot take a star today, so none is kept for them."""
    return waiter.seat in people and waiter.card is not None and not waiter.stars


def _may_pair(view: View, me: Waiter, partner: Waiter, people: frozenset[int]) -> bool:
    if not any(_needs_a_star(each, people) for each in view.players):
        return True
    # A bot whose compliment waits for a person's answer is promised a star already.
    spare = _spare_stars(view, people) - sum(
        each.seat not in (*people, me.seat) and each.complimenting in people
        for each in view.players
    )
    if partner.seat in people and partner.complimenting == me.seat and view.stars_left == 1:
        return True  # A lone last star goes to the seat that spoke first.
    return spare >= (1 if _needs_a_star(partner, people) else 2)
