"""Why a well-formed content pack cannot be played."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice

from domain.errors import Problem
from domain.games.panic_diner.content import MIN_PLAYERS, Content
from domain.games.panic_diner.pieces import Colour, DishId, has_colours
from domain.games.panic_diner.pieces.matching import max_matching
from domain.games.panic_diner.rules.challenges import EventId
from domain.games.panic_diner.state import DAYS
from domain.games.panic_diner.state.opening import token_entries
from domain.ruleset import MAX_PIECES
from domain.validation import not_one_of
from domain.validation.convert import MAX_PROBLEMS

Face = tuple[DishId, Colour | None]


def content_problems(content: Content) -> list[Problem]:
    # Orders are tried against the tokens only once the names and counts make sense.
    return [*_count_problems(content), *_name_problems(content)] or [*_order_problems(content)]


def _count_problems(content: Content) -> Iterator[Problem]:
    counts = {
        "tokens": sum(entry.copies for entry in content.tokens),
        "visitors": sum(entry.copies for entry in content.visitors),
        "events": sum(entry.copies for entry in content.events),
        "guests": sum(entry.copies for entry in content.guests),
    }
    for path, count in counts.items():
        if count > MAX_PIECES:
            yield Problem(path, f"{count} pieces are more than the limit of {MAX_PIECES}")
    if counts["visitors"] < MIN_PLAYERS:
        yield Problem("visitors", f"even {MIN_PLAYERS} players need a visitor card each")
    if counts["events"] + counts["guests"] < DAYS:
        yield Problem("events", f"a week needs {DAYS} challenges, events and guests together")


def _name_problems(content: Content) -> Iterator[Problem]:
    dishes: set[DishId] = set()
    for index, dish in enumerate(content.dishes):
        if dish.id in dishes:
            yield Problem(f"dishes[{index}].id", f"there is already a dish `{dish.id}`")
        dishes.add(dish.id)

    challenges = {event.value for event in EventId}
    for index, guest in enumerate(content.guests):
        if guest.id in challenges:
            yield Problem(f"guests[{index}].id", f"there is already a challenge `{guest.id}`")
        challenges.add(guest.id)

    for index, token in enumerate(content.tokens):
        if token.faces[0] == token.faces[1]:
            yield Problem(f"tokens[{index}].faces", "a token has a different dish on each face")

    # Each suggestion is compared with every dish, so only so many are made.
    unknown = (each for each in _dishes_mentioned(content) if each[1] not in dishes)
    for path, mention in islice(unknown, MAX_PROBLEMS):
        yield Problem(path, not_one_of(mention, sorted(dishes), "dish"))


def _dishes_mentioned(content: Content) -> Iterator[tuple[str, DishId]]:
    for index, token in enumerate(content.tokens):
        for side, dish in enumerate(token.faces):
            yield f"tokens[{index}].faces[{side}]", dish
    for index, visitor in enumerate(content.visitors):
        for line, plate in enumerate(visitor.order):
            yield f"visitors[{index}].order[{line}].dish", plate.dish
    for index, guest in enumerate(content.guests):
        for line, helping in enumerate(guest.order):
            yield f"guests[{index}].order[{line}].dish", helping.dish


def _order_problems(content: Content) -> Iterator[Problem]:
    tokens = token_entries(content)
    colours = Counter(token.colour for token in tokens)
    showing: defaultdict[Face, list[int]] = defaultdict(list)
    for number, token in enumerate(tokens):
        for dish in token.faces:
            showing[dish, token.colour].append(number)
            showing[dish, None].append(number)

    def can_fill(order: Sequence[Face]) -> bool:
        # A plate with as many tokens to choose from as the order has plates needs no more.
        return len(max_matching([showing[face][: len(order)] for face in order])) == len(order)

    unfillable = "even a clean set of tokens cannot fill this order"
    for index, visitor in enumerate(content.visitors):
        if not can_fill([(plate.dish, plate.colour) for plate in visitor.order]):
            yield Problem(f"visitors[{index}].order", unfillable)
        if not has_colours(colours, visitor.back):
            yield Problem(f"visitors[{index}].back", "there are too few tokens of these colours")
    for index, guest in enumerate(content.guests):
        if not can_fill([(each.dish, None) for each in guest.order for _ in range(each.count)]):
            yield Problem(f"guests[{index}].order", unfillable)
