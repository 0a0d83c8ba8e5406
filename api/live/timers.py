"""When timers fire and bots move.

Due times are in the database. The server that wrote a game's last step arms a local timer, and
every server sweeps up games that are overdue because that one has gone.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress

from api.live.access import Denied
from api.live.chores import Chores
from api.live.room import Room
from db import commands, queries
from db.database import Unavailable
from db.store import Store

SWEEP_SECONDS = 0.25
OVERDUE_MS = 1000
BACK_OFF_MS = 30_000
_HORIZON_MS = 600_000
"""Later due times are left to the sweep, so that idle games hold no memory."""
_GAMES_A_SWEEP = 500

log = logging.getLogger("shortorder.timers")


class TimerFailed(Unavailable):
    """A game's timer raised, and has been logged. The game cannot move until it is mended."""


class Timers:
    def __init__(
        self, store: Store, chores: Chores, take_step: Callable[[str, bool], Awaitable[None]]
    ) -> None:
        self._store = store
        self._chores = chores
        self._take_step = take_step
        self._armed: dict[str, asyncio.TimerHandle] = {}
        self._swept: set[str] = set()
        self._unattended: dict[str, str | None] = {}
        self._queue = asyncio.Lock()

    def start(self) -> None:
        self._chores.every(SWEEP_SECONDS, self.sweep)

    def arm(self, room: Room) -> None:
        if armed := self._armed.pop(room.id, None):
            armed.cancel()
        if room.due is None:
            self._unattended.pop(room.id, None)
            return
        if all(seat and seat.bot for seat in room.game.seats):
            self._unattended[room.id] = room.creator
        else:
            self._unattended.pop(room.id, None)
        if (delay := room.due - self._store.now()) < _HORIZON_MS:
            loop = asyncio.get_running_loop()
            self._armed[room.id] = loop.call_later(delay / 1000, self._ring, room.id, delay > 0)

    def bot_games_of(self, address: str) -> int:
        """How many games that this address opened are being played here by bots alone."""
        return sum(creator == address for creator in self._unattended.values())

    def count_in(self, game_id: str, address: str) -> None:
        """Before its step is written, or requests in parallel would all find room for one more."""
        self._unattended[game_id] = address

    @contextmanager
    def expecting(self, game_id: str) -> Iterator[None]:
        """Around a write that may count a game in, which is counted out again unless it runs."""
        try:
            yield
        finally:
            if game_id not in self._armed:
                self._unattended.pop(game_id, None)

    async def sweep(self) -> None:
        by = self._store.now() - OVERDUE_MS
        for game_id in await self._store.read(queries.due, by, _GAMES_A_SWEEP):
            if game_id not in self._swept:
                self._swept.add(game_id)
                self._chores.start(self._run(game_id, swept=True))

    def _ring(self, game_id: str, appointed: bool) -> None:
        del self._armed[game_id]
        self._chores.start(self._run(game_id, appointed=appointed))

    async def _run(self, game_id: str, *, appointed: bool = False, swept: bool = False) -> None:
        try:
            if not appointed:
                # Bots that are free to move at once take turns, with requests served in between.
                async with self._queue:
                    await asyncio.sleep(0)
            await self._take_step(game_id, swept)
        except TimerFailed:
            await self._back_off(game_id)
        except (Unavailable, Denied):
            pass  # The sweep comes back to it, if it is still there.
        except Exception:
            log.exception("a due step failed", extra={"game_id": game_id})
            await self._back_off(game_id)
        finally:
            self._swept.discard(game_id)
            if game_id not in self._armed:
                self._unattended.pop(game_id, None)

    async def _back_off(self, game_id: str) -> None:
        if armed := self._armed.pop(game_id, None):
            armed.cancel()
        with suppress(Unavailable):
            await self._store.write(commands.postpone, game_id, self._store.now() + BACK_OFF_MS)
