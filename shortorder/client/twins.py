"""One definition for a method's blocking and awaitable forms.

Every method is written as a coroutine. A blocking class gives it a transport that never suspends,
so it runs to its end on the first `send`, with no event loop and no thread.
"""

from collections.abc import AsyncGenerator, Callable, Coroutine, Generator
from functools import wraps
from types import MethodType
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar, overload

P = ParamSpec("P")
T = TypeVar("T")


class Blocking:
    """Marks a class whose twinned methods return their results."""


class Awaiting:
    """Marks a class whose twinned methods are awaited."""


class Twin(Generic[P, T]):
    """Decorates an `async def` method."""

    def __init__(self, method: Callable[Concatenate[Any, P], Coroutine[Any, Any, T]]) -> None:
        @wraps(method)
        def blocking(owner: Any, /, *args: P.args, **kwargs: P.kwargs) -> T:
            return finish(method(owner, *args, **kwargs))

        self._awaiting, self._blocking = method, blocking

    @overload
    def __get__(self, instance: Blocking, owner: type) -> Callable[P, T]: ...
    @overload
    def __get__(self, instance: object, owner: type) -> Callable[P, Coroutine[Any, Any, T]]: ...
    def __get__(self, instance: object, owner: type) -> Any:
        method = self._blocking if issubclass(owner, Blocking) else self._awaiting
        return method if instance is None else MethodType(method, instance)


def finish(coroutine: Coroutine[Any, Any, T]) -> T:
    try:
        coroutine.send(None)
    except StopIteration as stop:
        result: T = stop.value
        return result
    coroutine.close()
    raise TypeError("a bot that awaits needs AsyncClient")


def drain(items: AsyncGenerator[T, None]) -> Generator[T, None, None]:
    try:
        while True:
            yield finish(items.asend(None))
    except StopAsyncIteration:
        return
    finally:
        finish(items.aclose())
