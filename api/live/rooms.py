"""The bounded cache of rooms, and keeping it true to the log."""

import asyncio
import re
from collections import OrderedDict
from collections.abc import Callable
from weakref import WeakValueDictionary

import msgspec

from api.live import stored
from api.live.access import Denial, Denied
from api.live.archive import Archive
from api.live.room import RECENT_STEPS, Room
from db import queries
from db.rows import Standing
from db.store import Store
from domain.table.fold import replay
from domain.table.time.scheduler import next_due

GAME_ID = re.compile(r"[a-z2-7]{26}")
_PACK_BYTES_A_PLACE = 64 * 1024
"""A game takes one more place in the cache for each of these in its pack. No house pack has one."""


class Rooms:
    def __init__(
        self, store: Store, archive: Archive, size: int, on_load: Callable[[Room], None]
    ) -> None:
        self._store = store
        self._archive = archive
        self._size = size
        self._on_load = on_load
        self._lately: OrderedDict[str, Room] = OrderedDict()
        self._places: dict[str, int] = {}
        self._taken = 0
        # A room that a request or a stream still holds is found here, however long ago it was used.
        self._alive: WeakValueDictionary[str, Room] = WeakValueDictionary()
        self._loading: dict[str, asyncio.Task[Room]] = {}

    def __len__(self) -> int:
        return len(self._alive)

    def peek(self, game_id: str) -> Room | None:
        return self._alive.get(game_id)

    def add(self, room: Room) -> Room:
        room = self._lately[room.id] = self._alive.setdefault(room.id, room)
        if room.id not in self._places:
            pack = msgspec.json.encode(room.game.terms.content)
            self._places[room.id] = places = 1 + len(pack) // _PACK_BYTES_A_PLACE
            self._taken += places
        while self._taken > self._size and len(self._lately) > 1:
            self._forget(next(iter(self._lately)))
        return room

    async def get(self, game_id: str) -> Room:
        """The room, which may be behind what another server has written."""
        if room := self._lately.get(game_id):
            self._lately.move_to_end(game_id)
            return room
        if room := self.peek(game_id):
            return self.add(room)
        if not GAME_ID.fullmatch(game_id):
            raise Denied(Denial.NO_SUCH_GAME)
        if game_id not in self._loading:
            self._loading[game_id] = asyncio.create_task(self._load(game_id))
        return await asyncio.shield(self._loading[game_id])

    async def refresh(self, room: Room) -> None:
        standing = await self._standing(room.id)
        room.rematch_id = room.rematch_id or standing.rematch_id
        if standing.version > room.game.version:
            async with room.lock:
                await self._follow(room, standing)

    async def catch_up(self, room: Room) -> bool:
        """For the holder of the room's lock. True if the room was behind."""
        return await self._follow(room, await self._standing(room.id))

    def _forget(self, game_id: str) -> None:
        self._lately.pop(game_id, None)
        self._taken -= self._places.pop(game_id, 0)

    async def _follow(self, room: Room, standing: Standing) -> bool:
        if standing.version <= room.game.version:
            return False
        after = max(room.game.version, standing.version - RECENT_STEPS)
        game = await self._archive.game_at(room.id, room.game, after)
        entries = await self._archive.entries(room.id, game, after, standing.version)
        game = replay(game, entries)
        room.publish(entries, game, stored.tokens_of(standing.head), next_due(game))
        return True

    async def _load(self, game_id: str) -> Room:
        try:
            charter = await self._store.read(queries.charter, game_id)
            if charter is None:
                raise Denied(Denial.NO_SUCH_GAME)
            blank, standing = await self._archive.blank(charter), await self._standing(game_id)
            game = await self._archive.game_at(game_id, blank, standing.version)
            room = self.add(Room(game_id, game, stored.tokens_of(standing.head), next_due(game)))
            self._on_load(room)
            return room
        finally:
            del self._loading[game_id]

    async def _standing(self, game_id: str) -> Standing:
        standing = await self._store.read(queries.standing, game_id)
        if standing is None:
            self._forget(game_id)
            raise Denied(Denial.NO_SUCH_GAME)
        return standing
