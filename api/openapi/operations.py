"""What a route must say about itself, because FastAPI cannot derive it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal

from domain.errors import Refusal

NOTES = "x-notes"
"""The key under which a route carries its notes until the document is built."""

Who = Literal["anyone", "creator", "viewer", "guest", "seat", "host", "seat_or_host"]
"""A `creator` needs the API key, if there is one. A `viewer` or `guest` may send a token."""


@dataclass(frozen=True)
class Notes:
    who: Who
    refusals: list[str]
    errors: list[str]
    judged_by_rules: bool
    answer: str | None
    body: str | None


def documented(
    *,
    who: Who = "anyone",
    refusals: Iterable[Refusal] = (),
    errors: Iterable[str] = (),
    judged_by_rules: bool = False,
    answer: str | None = None,
    body: str | None = None,
) -> dict[str, Any]:
    """Return arguments for a route's decorator.

    `errors` are the codes that do not follow from the route's path, method and `who`. `answer` and
    `body` name a schema, for a route that has no `Answer[...]` or `Body[...]` annotation.
    """
    codes = [refusal.code for refusal in refusals]
    notes = Notes(who, codes, list(errors), judged_by_rules, answer, body)
    # The answer's type is msgspec's, so FastAPI must not take it for a Pydantic model.
    return {"response_model": None, "openapi_extra": {NOTES: notes}}
