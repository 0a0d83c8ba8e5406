"""Keep the rooms that streams and long polls wait on up to date with other servers' steps."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress

from api.errors import NoSuchGame
from api.live.engine import Engine
from api.live.room import Room, Subscription
from api.live.tasks import Tasks
from db import queries
from db.backends.base import YIELD_REQUEST
from db.errors import Unavailable

POLL_SECONDS = 0.5
YIELD_SECONDS = 0.025

log = logging.getLogger("shortorder.subscriptions")

Disconnect = Callable[[], Awaitable[object]]
"""Returns when the client has gone."""


class Subscriptions:
    def __init__(self, engine: Engine, tasks: Tasks) -> None:
        self._store = engine.store
        self._cache = engine.cache
        self._tasks = tasks
        self._rooms: dict[str, Room] = {}
        self._refreshing: dict[str, bool] = {}
        """By game: whether more news has come since its refresh began."""
        self._yielding: set[str] = set()
        self._closed = False

    def __len__(self) -> int:
        return sum(len(room.subscriptions) for room in self._rooms.values())

    def start(self) -> None:
        self._store.database.listen(self._on_notice)
        self._tasks.every(POLL_SECONDS, self._poll)

    def close(self) -> None:
        """End every stream and long poll, which would otherwise hold up a shutdown."""
        self._closed = True
        for room in self._rooms.values():
            for subscription in room.subscriptions:
                subscription.close()

    @contextmanager
    def subscribe(self, room: Room, disconnect: Disconnect) -> Iterator[Subscription]:
        subscription = Subscription()
        if self._closed:
            subscription.close()
        watcher = asyncio.ensure_future(disconnect())
        watcher.add_done_callback(lambda _: subscription.close())
        room.subscriptions.add(subscription)
        self._rooms[room.id] = room
        try:
            yield subscription
        finally:
            watcher.cancel()
            room.subscriptions.remove(subscription)
            if not room.subscriptions:
                del self._rooms[room.id]

    def _on_notice(self, game_id: str, version: int) -> None:
        if version == YIELD_REQUEST:
            if (room := self._cache.peek(game_id)) and game_id not in self._yielding:
                self._yielding.add(game_id)
                self._tasks.start(self._yield(room))
        elif (room := self._rooms.get(game_id)) and version > room.game.version:
            self._refresh_soon(room)

    async def _poll(self) -> None:
        """Poll in case a NOTIFY was lost, or the log has lost steps."""
        cached = {room: room.game.version for room in self._rooms.values()}
        if not cached:
            return
        versions = await self._store.read(queries.versions, [room.id for room in cached])
        for room, version in cached.items():
            if not version <= versions.get(room.id, 0) <= room.game.version:
                self._refresh_soon(room)

    def _refresh_soon(self, room: Room) -> None:
        if room.id not in self._refreshing:
            self._tasks.start(self._refresh(room))
        self._refreshing[room.id] = True

    async def _refresh(self, room: Room) -> None:
        try:
            while self._refreshing[room.id]:
                self._refreshing[room.id] = False
                await self._cache.refresh(room)
        except NoSuchGame:
            for subscription in room.subscriptions:
                subscription.close()
        except Unavailable:
            pass  # The next poll tries again.
        except Exception:
            log.exception("a game could not be caught up", extra={"game_id": room.id})
        finally:
            del self._refreshing[room.id]

    async def _yield(self, room: Room) -> None:
        """Hold a game's lock for a moment, so that another server's write can get in."""
        try:
            with suppress(Unavailable):
                async with room.lock:
                    await asyncio.sleep(YIELD_SECONDS)
        finally:
            self._yielding.remove(room.id)
