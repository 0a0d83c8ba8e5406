"""What a route says of itself, since FastAPI sees neither its bodies nor its credentials."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal

from domain.errors import Refusal

OUTLINE = "x-outline"
"""Where an operation carries its outline, until the document is finished."""

Who = Literal["anyone", "creator", "viewer", "guest", "seat", "host", "seat_or_host"]
"""A `creator` needs the API key, if there is one. A `viewer` or `guest` may send a token."""


@dataclass(frozen=True)
class Outline:
    status: int
    who: Who
    refusals: list[str]
    errors: list[str]
    judged_by_rules: bool
    answer: str | None = None
    body: str | None = None


def documented(
    answer: str | None,
    *,
    status: int = 200,
    body: str | None = None,
    who: Who = "anyone",
    refusals: Iterable[Refusal] = (),
    errors: Iterable[str] = (),
    judged_by_rules: bool = False,
) -> dict[str, Any]:
    """Arguments for a route's decorator. They cost a request nothing.

    `answer` and `body` name a class of `api.envelopes` or a union of `api.openapi.ruleset_schemas`.
    `errors` are the codes that do not already follow from the route's path, method and `who`.
    """
    codes = [refusal.code for refusal in refusals]
    outline = Outline(status, who, codes, list(errors), judged_by_rules, answer, body)
    return {"status_code": status, "openapi_extra": {OUTLINE: outline}}
