"""Why a well-formed content pack cannot be played."""

from collections.abc import Iterator

from domain.errors import Problem
from domain.games.souvlaki_wars.content import MIN_PLAYERS, Content, Owner
from domain.ruleset import MAX_PIECES


def content_problems(content: Content) -> Iterator[Problem]:
    if len(content.owners) < MIN_PLAYERS:
        yield Problem("owners", f"a game needs at least {MIN_PLAYERS} owners")
    yield from _owners_alike(content.owners)

    food = sum(face.copies for face in content.food)
    customers = sum(face.copies for face in content.customers)
    events = sum(face.copies for face in content.events)
    if not food:
        yield Problem("food", "a game needs at least one Food card")
    if not customers:
        yield Problem("customers", "a game needs at least one customer with an order")
    for path, count in (("food", food), ("customers", customers), ("events", events)):
        if count > MAX_PIECES:
            yield Problem(path, f"{count} cards are more than the limit of {MAX_PIECES}")


def _owners_alike(owners: tuple[Owner, ...]) -> Iterator[Problem]:
    ids: set[str] = set()
    reputations: set[int] = set()
    for index, owner in enumerate(owners):
        if owner.id in ids:
            yield Problem(f"owners[{index}].id", "another owner has this id")
        if owner.reputation in reputations:
            yield Problem(
                f"owners[{index}].reputation",
                "starting reputations must differ, since they break ties in turn order",
            )
        ids.add(owner.id)
        reputations.add(owner.reputation)
