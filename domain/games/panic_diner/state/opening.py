"""The state before anything is shuffled or dealt."""

from collections.abc import Iterator

from domain.games.panic_diner.content import Content, TokenEntry
from domain.games.panic_diner.options import GameTerms, stars_a_day
from domain.games.panic_diner.pieces import CardId, Challenge, Plate, Token, VisitorCard
from domain.games.panic_diner.pieces.layout import token_size
from domain.games.panic_diner.rules.challenges import event_card
from domain.games.panic_diner.state import State, Waiter


def opening(terms: GameTerms) -> State:
    """Lay the tokens out in the pack's order. Nobody sees them until they are shuffled."""
    stars = stars_a_day(terms.players, terms.options)
    visitors = visitor_cards(terms.content)
    entries = token_entries(terms.content)
    tokens = dict(zip(_ids("t", len(entries)), entries, strict=True))
    return State(
        stars_a_day=stars,
        stars_left=stars,
        token_size=token_size(len(tokens)),
        visitors=visitors,
        table={
            token: Token(token, entry.faces[0], entry.colour, x=0, y=0)
            for token, entry in tokens.items()
        },
        unseen={token: entry.faces[1] for token, entry in tokens.items()},
        players=tuple(Waiter(seat) for seat in range(terms.players)),
        stack=tuple(visitors),
        challenge_stack=challenge_cards(terms.content),
        face_down=(None,) * terms.players,
    )


def token_entries(content: Content) -> list[TokenEntry]:
    return [entry for entry in content.tokens for _ in range(entry.copies)]


def visitor_cards(content: Content) -> dict[CardId, VisitorCard]:
    courses = {dish.id: dish.course for dish in content.dishes}
    entries = [entry for entry in content.visitors for _ in range(entry.copies)]
    return {
        card: VisitorCard(
            card,
            entry.name,
            plates=tuple(Plate(each.dish, courses[each.dish], each.colour) for each in entry.order),
            back=entry.back or tuple(each.colour for each in entry.order),
        )
        for card, entry in zip(_ids("v", len(entries)), entries, strict=True)
    }


def challenge_cards(content: Content) -> tuple[Challenge, ...]:
    events = (event_card(entry.id) for entry in content.events for _ in range(entry.copies))
    return (*events, *_guest_cards(content))


def _guest_cards(content: Content) -> Iterator[Challenge]:
    dishes = {dish.id: dish for dish in content.dishes}
    for guest in content.guests:
        order = ", ".join(f"{each.count} x {dishes[each.dish].name}" for each in guest.order)
        plates = tuple(
            Plate(each.dish, dishes[each.dish].course, colour=None)
            for each in guest.order
            for _ in range(each.count)
        )
        text = f"Win the day by serving this together, on plates of any colour: {order}."
        card = Challenge(guest.id, "guest", guest.name, text, plates=plates)
        yield from (card,) * guest.copies


def _ids(prefix: str, count: int) -> list[str]:
    """Make zero-padded ids, so that they sort in numerical order."""
    width = len(str(count))
    return [f"{prefix}{number:0{width}}" for number in range(1, count + 1)]
