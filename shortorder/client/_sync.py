"""Derive each method's sync form from its async one.

Every method is written as a coroutine. A sync class gives it a transport that never suspends,
so it completes on the first `send`, with no event loop and no thread.
"""

from collections.abc import AsyncGenerator, Callable, Coroutine, Generator
from functools import wraps
from types import MethodType
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar, overload

P = ParamSpec("P")
T = TypeVar("T")


class Sync:
    """Marks a class whose `SyncOrAsync` methods return their results."""


class Async:
    """Marks a class whose `SyncOrAsync` methods are awaited."""


class SyncOrAsync(Generic[P, T]):
    """Decorate an `async def` method so that it blocks on a `Sync` class."""

    def __init__(self, method: Callable[Concatenate[Any, P], Coroutine[Any, Any, T]]) -> None:
        @wraps(method)
        def blocking(owner: Any, /, *args: P.args, **kwargs: P.kwargs) -> T:
            return run_sync(method(owner, *args, **kwargs))

        self._async, self._sync = method, blocking

    @overload
    def __get__(self, instance: Sync, owner: type) -> Callable[P, T]: ...
    @overload
    def __get__(self, instance: object, owner: type) -> Callable[P, Coroutine[Any, Any, T]]: ...
    def __get__(self, instance: object, owner: type) -> Any:
        method = self._sync if issubclass(owner, Sync) else self._async
        return method if instance is None else MethodType(method, instance)


def run_sync(coroutine: Coroutine[Any, Any, T]) -> T:
    try:
        coroutine.send(None)
    except StopIteration as stop:
        result: T = stop.value
        return result
    coroutine.close()
    raise TypeError("a bot that awaits needs AsyncClient")


def iterate_sync(items: AsyncGenerator[T, None]) -> Generator[T, None, None]:
    try:
        while True:
            yield run_sync(items.asend(None))
    except StopAsyncIteration:
        return
    finally:
        run_sync(items.aclose())
