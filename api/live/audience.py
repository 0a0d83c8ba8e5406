"""Those who wait for a game to change: streams and long polls."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from api.live.access import Denied
from api.live.bell import Bell
from api.live.hall import Hall
from api.live.room import Room
from db import queries
from db.database import WAY_WANTED, Unavailable

POLL_SECONDS = 0.5
GIVE_WAY_SECONDS = 0.025

log = logging.getLogger("shortorder.audience")


class Audience:
    def __init__(self, hall: Hall) -> None:
        self._hall = hall
        self._watched: dict[str, Room] = {}
        self._fetching: dict[str, int] = {}
        self.dismissed = False

    def start(self) -> None:
        self._hall.store.database.listen(self.heard)
        self._hall.chores.every(POLL_SECONDS, self.poll)

    def dismiss(self) -> None:
        """End every stream and long poll, which a server that is shutting down would wait for."""
        self.dismissed = True
        for room in self._watched.values():
            room.wake()

    def __len__(self) -> int:
        return sum(len(room.watchers) for room in self._watched.values())

    @contextmanager
    def watching(self, room: Room) -> Iterator[Bell]:
        """A bell that rings whenever the room changes."""
        bell = Bell()
        room.watchers.add(bell)
        self._watched[room.id] = room
        try:
            yield bell
        finally:
            room.watchers.remove(bell)
            if not room.watchers:
                del self._watched[room.id]

    def heard(self, game_id: str, version: int) -> None:
        """Another server has written this version, or keeps failing to write any."""
        if version == WAY_WANTED:
            self._give_way(game_id)
        room = self._watched.get(game_id)
        if room and version > room.game.version:
            if game_id not in self._fetching:
                self._hall.chores.start(self._fetch(room))
            self._fetching[game_id] = max(version, self._fetching.get(game_id, 0))

    async def poll(self) -> None:
        """What makes wake-ups a mere hint."""
        if self._watched:
            versions = await self._hall.store.read(queries.versions, list(self._watched))
            for game_id, version in versions.items():
                self.heard(game_id, version)

    def _give_way(self, game_id: str) -> None:
        async def stand_back(room: Room) -> None:
            try:
                with suppress(Unavailable):
                    async with room.lock:
                        await asyncio.sleep(GIVE_WAY_SECONDS)
            finally:
                room.giving_way = False

        if (room := self._hall.rooms.peek(game_id)) and not room.giving_way:
            room.giving_way = True
            self._hall.chores.start(stand_back(room))

    async def _fetch(self, room: Room) -> None:
        try:
            while (wanted := self._fetching[room.id]) > room.game.version:
                await self._hall.rooms.refresh(room)
                if room.game.version < wanted:
                    break
        except (Unavailable, Denied):
            pass  # The next poll tries again.
        except Exception:
            log.exception("a game could not be caught up", extra={"game_id": room.id})
        finally:
            del self._fetching[room.id]
