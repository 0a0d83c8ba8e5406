"""How a request, or the server, is faring."""

from typing import Annotated

from msgspec import Meta

from domain.errors import Problem
from domain.values import Value


class Health(Value, frozen=True):
    """All is well."""

    status: Annotated[str, Meta(description="Always `ok`.")]


class ProblemDetails(Value, frozen=True, omit_defaults=True):
    """An error, as RFC 9457 has it."""

    type: Annotated[str, Meta(description="Always `about:blank`.")]
    title: Annotated[str, Meta(description="The name of the HTTP status.")]
    status: Annotated[int, Meta(description="The HTTP status.")]
    code: Annotated[str, Meta(description="Stable, so branch on this.")]
    detail: Annotated[str, Meta(description="What went wrong, and what to do instead.")]
    errors: Annotated[
        tuple[Problem, ...], Meta(description="Each fault of a malformed request.")
    ] = ()
