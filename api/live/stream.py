"""A stream is a cursor over the log. It has no queue, so a slow reader only falls behind."""

import asyncio
from collections.abc import Awaitable, Callable

import msgspec

from api.errors import Denied, NoSuchGame
from api.live.callers import Identity
from api.live.engine import Engine
from api.live.loader import PAGE
from api.live.room import Room, Subscription
from api.schemas.presence import Presence
from db.errors import Unavailable
from domain.table.game import Game, Step
from domain.table.snapshot import Time, to_datetime
from domain.values import Value, Viewer

PING_SECONDS = 10
END = "end"
_WRITE_BYTES = 32 * 1024
"""A write ends at the step that passes this size, since a stalled reader keeps it in memory."""

_encode = msgspec.json.Encoder().encode


class Ping(Value, frozen=True):
    """What an idle stream sends."""

    server_time: Time


def ping_frame(now: int) -> bytes:
    return b"event: ping\ndata: %b\n\n" % _encode(Ping(to_datetime(now)))


class Stream:
    def __init__(
        self,
        engine: Engine,
        room: Room,
        subscription: Subscription,
        who: Identity,
        cursor: int,
        presence: bool,
    ) -> None:
        self._engine = engine
        self._room = room
        self._subscription = subscription
        self._who = who
        self._cursor = cursor
        self._wants_presence = presence
        self._presence: Presence | None = None
        self._rest_of_page: list[Step] = []
        self._edits = room.game.edits
        self._shown: Game | None = None
        """The game as of the last snapshot frame."""
        self._last_write = 0.0
        self._ping_due = False
        self._ping_timer: asyncio.TimerHandle | None = None

    async def run(self, write: Callable[[bytes], Awaitable[None]]) -> None:
        """Write frames until the game ends, the token dies or the subscription is closed."""
        loop, subscription = asyncio.get_running_loop(), self._subscription
        self._ping_timer = loop.call_later(PING_SECONDS, self._check_idle, loop)
        try:
            while not subscription.closed:
                subscription.clear()
                if frames := await self._next_frames():
                    self._last_write = loop.time()
                    await write(frames)
                if self._shown is self._room.game:
                    await subscription.wait()
        except (Denied, NoSuchGame, Unavailable):
            pass  # The client reconnects, and is then told why.
        finally:
            self._ping_timer.cancel()

    async def _next_frames(self) -> bytes:
        """Build as many frames as fit in one write."""
        room, cursor = self._room, self._cursor
        if self._edits != room.game.edits:
            self._edits, self._rest_of_page = room.game.edits, []
        steps = self._rest_of_page or room.steps_after(cursor)
        if steps is None:
            through = min(room.game.version, cursor + PAGE)
            steps = await self._engine.loader.steps(room.id, room.game, cursor, through)
        # Check the caller each time, since their token may have died or their seat changed.
        viewer = room.access(self._who).viewer
        frames, size = [], 0
        for step in steps:
            frames.append(self._step_frame(step, viewer))
            if (size := size + len(frames[-1])) > _WRITE_BYTES:
                break
        self._rest_of_page = steps[len(frames) :]
        self._cursor += len(frames)
        if self._cursor == room.game.version and self._shown is not room.game:
            frames.append(self._snapshot_frame(viewer))
        if self._wants_presence and room.presence is not self._presence:
            self._presence = room.presence
            frames.append(b"event: presence\ndata: %b\n\n" % _encode(room.presence))
        if self._ping_due and not frames:
            frames.append(ping_frame(self._engine.store.now()))
        self._ping_due = False
        return b"".join(frames)

    def _step_frame(self, step: Step, viewer: Viewer) -> bytes:
        data = self._room.renderer.step(self._room.game, step, viewer)
        return b"event: step\nid: %d\ndata: %b\n\n" % (step.version, data)

    def _snapshot_frame(self, viewer: Viewer) -> bytes:
        room, game, now = self._room, self._room.game, self._engine.store.now()
        self._shown = game
        frame_id = str(game.version)
        if game.status == "finished":
            frame_id = END
            self._subscription.close()
        data = _encode(room.renderer.snapshot(game, viewer, now, room.rematch_id))
        return b"event: snapshot\nid: %b\ndata: %b\n\n" % (frame_id.encode(), data)

    def _check_idle(self, loop: asyncio.AbstractEventLoop) -> None:
        # One timer for each quiet spell is cheaper than resetting a timer at every step.
        left = self._last_write + PING_SECONDS - loop.time()
        if left <= 0.01:
            self._ping_due, left = True, PING_SECONDS
            self._subscription.wake()
        self._ping_timer = loop.call_later(left, self._check_idle, loop)
