"""Noticing that a client has gone, which uvicorn tells only to those who ask."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from starlette.types import Receive


@contextmanager
def on_disconnect(receive: Receive, tell: Callable[[], None]) -> Iterator[asyncio.Task[None]]:
    async def listen() -> None:
        while (await receive())["type"] != "http.disconnect":
            pass
        tell()

    listener = asyncio.create_task(listen())
    try:
        yield listener
    finally:
        listener.cancel()
