"""How a service is given a request's body."""

from collections.abc import Awaitable, Callable

from domain.values import T

LazyBody = Callable[[], Awaitable[T]]
"""Reads and validates the body when called, so that a service can turn a caller away first."""
