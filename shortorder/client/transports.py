"""The sync and async HTTP transports, which are all that differs between the two clients."""

import time
from asyncio import sleep
from collections.abc import AsyncIterator
from typing import Protocol

import httpx


class Transport(Protocol):
    async def send(self, request: httpx.Request, stream: bool) -> httpx.Response: ...
    def chunks(self, response: httpx.Response) -> AsyncIterator[bytes]: ...
    async def release(self, response: httpx.Response) -> None: ...
    async def sleep(self, seconds: float) -> None: ...
    async def close(self) -> None: ...


# Each waiting seat holds a connection, so a cap on them would let seats starve each other. An idle
# one is dropped before the server's own five seconds are up.
_LIMITS = httpx.Limits(max_connections=None, max_keepalive_connections=20, keepalive_expiry=4)


class SyncTransport:
    def __init__(self) -> None:
        self._http = httpx.Client(limits=_LIMITS)

    async def send(self, request: httpx.Request, stream: bool) -> httpx.Response:
        return self._http.send(request, stream=stream)

    async def chunks(self, response: httpx.Response) -> AsyncIterator[bytes]:
        for chunk in response.iter_bytes():
            yield chunk

    async def release(self, response: httpx.Response) -> None:
        response.close()

    async def sleep(self, seconds: float) -> None:
        time.sleep(seconds)  # noqa: ASYNC251

    async def close(self) -> None:
        self._http.close()


class AsyncTransport:
    def __init__(self) -> None:
        self._http = httpx.AsyncClient(limits=_LIMITS)

    async def send(self, request: httpx.Request, stream: bool) -> httpx.Response:
        return await self._http.send(request, stream=stream)

    def chunks(self, response: httpx.Response) -> AsyncIterator[bytes]:
        return response.aiter_bytes()

    async def release(self, response: httpx.Response) -> None:
        await response.aclose()

    async def sleep(self, seconds: float) -> None:
        await sleep(seconds)

    async def close(self) -> None:
        await self._http.aclose()
