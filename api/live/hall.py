"""The one way to change a game: lock, fire due timers, judge, append, publish.

The cache is trusted until the log says otherwise. An append that loses its version, and any
refusal, sends the request round again on what the log holds, so the common move costs one write
and no read.
"""

import logging
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from api.live import stored
from api.live.access import Caller, Credentials, Denied, TokenHashes
from api.live.archive import CHECKPOINT_EVERY, Archive
from api.live.attempt import Attempt, KeyReused
from api.live.chores import Chores
from api.live.room import Room
from api.live.rooms import Rooms
from api.live.timers import TimerFailed, Timers
from api.metrics import Metrics
from db import commands, queries
from db.database import Unavailable
from db.rows import Append
from db.store import Store
from domain.errors import Invalid, Refused
from domain.table.codec import codec_of
from domain.table.game import Change, Game, Step
from domain.table.time.scheduler import deadline, fire_timer, move_bot, next_due

_LOSSES_BEFORE_ASKING = 3

log = logging.getLogger("shortorder.hall")

Decide = Callable[[int], tuple[Change, TokenHashes]]
"""Given the time, the step to take and the room's tokens after it. May be asked more than once."""


class Outcome(NamedTuple):
    step: Step
    game: Game
    replayed: bool = False


class Hall:
    def __init__(self, store: Store, metrics: Metrics, cache_size: int) -> None:
        self.store = store
        self.metrics = metrics
        self.chores = Chores()
        self.archive = Archive(store)
        self.timers = Timers(store, self.chores, self._take_due_step)
        self.rooms = Rooms(store, self.archive, cache_size, self.timers.arm)

    async def found(self, room: Room, first: Step, attempt: Attempt) -> Outcome:
        """Store a new game, or find that this same request has."""
        charter, pack = stored.charter_of(room.id, room.game, first.at)
        head = stored.head_of(room.game, room.tokens, room.due)
        row = stored.step_row(room.id, first, attempt)
        if await self.store.write(commands.create, charter, pack, head, row):
            outcome = Outcome(first, room.game)
            self.timers.arm(self.rooms.add(room))
            return outcome
        if earlier := await self.earlier(await self.rooms.get(room.id), attempt):
            return earlier
        raise KeyReused

    async def current(self, game_id: str) -> Room:
        """The room with every step that any server has answered, and every timer that is due."""
        room = await self.rooms.get(game_id)
        await self.rooms.refresh(room)
        if room.due is not None and room.due <= self.store.now():
            # A game that cannot be written to can still be read.
            with suppress(Unavailable):
                async with room.lock:
                    await self._fire_timers(room)
        return room

    async def identify(self, room: Room, credentials: Credentials) -> Caller:
        """For a write, which checks again under the lock."""
        try:
            return room.tokens.identify(credentials)
        except Denied:
            await self.rooms.refresh(room)
            return room.tokens.identify(credentials)

    async def write(
        self, room: Room, decide: Decide, attempt: Attempt | None = None, *, timers: bool = True
    ) -> Outcome:
        async with room.lock:
            confirmed, losses = False, 0
            while True:
                now = await self._fire_timers(room) if timers else self.store.now()
                try:
                    change, tokens = decide(now)
                except (Denied, Invalid, Refused) as error:
                    if not confirmed and await self.rooms.catch_up(room):
                        confirmed = True
                        continue
                    earlier = not isinstance(error, Denied) and await self.earlier(room, attempt)
                    if not earlier:
                        raise
                    return earlier
                if await self._commit(room, change, tokens, attempt):
                    return Outcome(change.step, change.game)
                confirmed, losses = True, losses + 1
                if earlier := await self.earlier(room, attempt):
                    return earlier
                if losses >= _LOSSES_BEFORE_ASKING:
                    # A server that writes without a break is always ahead of one that must read.
                    self.store.database.ask_way(room.id)

    async def earlier(self, room: Room, attempt: Attempt | None) -> Outcome | None:
        """The first answer to a repeated request, rebuilt from the log."""
        if attempt is None or attempt.key_hash is None:
            return None
        row = await self.store.read(queries.step_by_key, room.id, attempt.key_hash)
        if row is None:
            return None
        if row.body_hash != attempt.body_hash:
            raise KeyReused
        game = await self.archive.game_at(room.id, room.game, row.version)
        return Outcome(stored.entry_of(row, codec_of(game.ruleset)), game, replayed=True)

    async def _commit(
        self, room: Room, change: Change, tokens: TokenHashes, attempt: Attempt | None = None
    ) -> bool:
        """False if the log would not take the step, and the room has then caught up."""
        before, game, due = room.game, change.game, next_due(change.game)
        same_table = game.status == before.status and game.seats == before.seats
        same = same_table and due == room.due and tokens == room.tokens
        head = None if same else stored.head_of(game, tokens, due)
        step = stored.step_row(room.id, change.step, attempt)
        if not await self.store.append(Append(step, head)):
            await self.rooms.catch_up(room)
            return False
        room.publish((change.step,), game, tokens, due)
        self.timers.arm(room)
        self.metrics.count_step(game.ruleset.id, change.step.cause)
        if game.version % CHECKPOINT_EVERY == 0:
            self.chores.start(self.archive.keep(room.id, game))
        return True

    async def _fire_timers(self, room: Room) -> int:
        """Returns a present at which no timer is due."""
        while True:
            now = self.store.now()
            if room.due is None or now < room.due:
                return now
            try:
                change = fire_timer(room.game, now)
            except Exception:
                log.exception("a timer failed", extra={"game_id": room.id})
                raise TimerFailed("this game's timer failed") from None
            if change is None:
                return now
            due = deadline(room.game) or now
            if await self._commit(room, change, room.tokens):
                self.metrics.timer_lateness.observe((now - due) / 1000)

    async def _take_due_step(self, game_id: str, swept: bool) -> None:
        room = await self.rooms.get(game_id)
        async with room.lock:
            if swept:
                await self.rooms.catch_up(room)
            version = room.game.version
            now = await self._fire_timers(room)
            if change := move_bot(room.game, now):
                await self._commit(room, change, room.tokens)
            elif room.game.version == version:
                self.timers.arm(room)
