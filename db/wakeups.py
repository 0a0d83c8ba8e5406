"""LISTEN and NOTIFY between servers. Only a hint: servers also poll, so a lost one is harmless."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from typing import Any

import asyncpg

from db.database import Wake

CHANNEL = "shortorder_steps"
CONNECTION_ERRORS = (
    asyncpg.PostgresError,
    asyncpg.InterfaceError,
    asyncpg.InternalClientError,
    OSError,
)

_GATHER_SECONDS = 0.01
_CHECK_SECONDS = 1
_ANSWER_SECONDS = 5
_GAMES_A_NOTICE = 150  # A payload stops at 8,000 bytes.

log = logging.getLogger("shortorder.db")


class Wakeups:
    """On a connection of its own: a NOTIFY in the writer's transactions would serialise them."""

    def __init__(self, connect: Callable[[], Awaitable["asyncpg.Connection[Any]"]]) -> None:
        self._connect = connect
        self._news: dict[str, int] = {}
        self._has_news = asyncio.Event()
        self._task: asyncio.Task[None] | None = None

    def start(self, wake: Wake) -> None:
        self._task = asyncio.create_task(self._stay_connected(wake))

    async def stop(self) -> None:
        if self._task:
            self._task.cancel()
            await asyncio.wait([self._task])

    def announce(self, versions: Iterable[tuple[str, int]]) -> None:
        self._news.update(versions)
        self._has_news.set()

    async def _stay_connected(self, wake: Wake) -> None:
        while True:
            try:
                await self._listen(await self._connect(), wake)
            except CONNECTION_ERRORS as error:
                log.warning("wake-ups are down, so polling alone: %s", type(error).__name__)
                self._news.clear()
                await asyncio.sleep(_CHECK_SECONDS)

    async def _listen(self, connection: "asyncpg.Connection[Any]", wake: Wake) -> None:
        def heard(_connection: object, sender: int, _channel: str, payload: object) -> None:
            if sender != own:
                for item in str(payload).split():
                    game_id, _, version = item.partition(":")
                    wake(game_id, int(version))

        try:
            # Asked now, since a notice can be delivered after its connection has ended.
            own = await connection.fetchval("SELECT pg_backend_pid()", timeout=_ANSWER_SECONDS)
            await connection.add_listener(CHANNEL, heard)
            while True:
                # Not `wait_for`, which in Python 3.11 loses a cancellation that comes with news.
                with suppress(TimeoutError):
                    async with asyncio.timeout(_CHECK_SECONDS):
                        await self._has_news.wait()
                await self._send(connection)
                await asyncio.sleep(_GATHER_SECONDS)
        finally:
            connection.terminate()

    async def _send(self, connection: "asyncpg.Connection[Any]") -> None:
        items = [f"{game_id}:{version}" for game_id, version in self._news.items()]
        self._news.clear()
        self._has_news.clear()
        if not items:
            await connection.execute("SELECT 1", timeout=_ANSWER_SECONDS)
        for start in range(0, len(items), _GAMES_A_NOTICE):
            payload = " ".join(items[start : start + _GAMES_A_NOTICE])
            await connection.execute(
                "SELECT pg_notify($1, $2)", CHANNEL, payload, timeout=_ANSWER_SECONDS
            )
