"""A stream is a cursor over the log, with no queue of its own: a slow reader only falls behind."""

import asyncio
from collections.abc import Awaitable, Callable

import msgspec

from api.live.access import Credentials, Denied, TokenHashes
from api.live.archive import PAGE
from api.live.audience import Audience
from api.live.bell import Bell
from api.live.hall import Hall
from api.live.room import Room
from db.database import Unavailable
from domain.table.game import Step
from domain.table.snapshot import Time, to_datetime
from domain.values import Value, Viewer

PING_SECONDS = 10
END = "end"
_WRITE_BYTES = 32 * 1024
"""A write ends with the step that passes this, since a reader who has stopped holds all of it."""

_encode = msgspec.json.Encoder().encode


class Ping(Value, frozen=True):
    """What an idle stream sends."""

    server_time: Time


class Stream:
    def __init__(
        self, hall: Hall, audience: Audience, room: Room, credentials: Credentials, cursor: int
    ) -> None:
        self._hall = hall
        self._audience = audience
        self._room = room
        self._credentials = credentials
        self._cursor = cursor
        self._rest_of_page: list[Step] = []
        self._shown = 0
        self._spoke_at = 0.0
        self._closed = self._ping_due = False
        self._bell = Bell()
        self._known: tuple[TokenHashes, Viewer] | None = None
        self._ping: asyncio.TimerHandle | None = None

    def close(self) -> None:
        self._closed = True
        self._bell.ring()

    async def run(self, write: Callable[[bytes], Awaitable[None]]) -> None:
        """Until the game ends, the token dies, the server stops or `close` is called."""
        loop = asyncio.get_running_loop()
        with self._audience.watching(self._room) as self._bell:
            self._ping = loop.call_later(PING_SECONDS, self._check_idle, loop)
            try:
                while not (self._closed or self._audience.dismissed):
                    self._bell.reset()
                    if frames := await self._frames():
                        self._spoke_at = loop.time()
                        await write(frames)
                    if self._shown == self._room.game.version and not self._closed:
                        await self._bell.rung()
            except (Denied, Unavailable):
                pass  # Its client reconnects, and is then told why.
            finally:
                self._ping.cancel()

    async def _frames(self) -> bytes:
        """What there is to say, as far as it fits in one write."""
        room, cursor = self._room, self._cursor
        entries = self._rest_of_page or room.recent_after(cursor)
        if entries is None:
            through = min(room.game.version, cursor + PAGE)
            entries = await self._hall.archive.entries(room.id, room.game, cursor, through)
        viewer = self._viewer()
        frames, size = [], 0
        for entry in entries:
            frames.append(self._step(entry, viewer))
            if (size := size + len(frames[-1])) > _WRITE_BYTES:
                break
        self._rest_of_page = entries[len(frames) :]
        self._cursor += len(frames)
        if self._cursor == room.game.version != self._shown:
            frames.append(self._snapshot(viewer))
        if self._ping_due and not frames:
            ping = _encode(Ping(to_datetime(self._hall.store.now())))
            frames.append(b"event: ping\ndata: %b\n\n" % ping)
        self._ping_due = False
        return b"".join(frames)

    def _viewer(self) -> Viewer:
        """Asked again whenever the game's tokens have changed, since this one may have died."""
        tokens = self._room.tokens
        if self._known is None or self._known[0] is not tokens:
            self._known = tokens, tokens.identify(self._credentials).viewer
        return self._known[1]

    def _step(self, entry: Step, viewer: Viewer) -> bytes:
        data = self._room.showing.step(self._room.game, entry, viewer)
        return b"event: step\nid: %d\ndata: %b\n\n" % (entry.version, data)

    def _snapshot(self, viewer: Viewer) -> bytes:
        room, game = self._room, self._room.game
        self._shown = game.version
        finished = game.status == "finished"
        self._closed |= finished
        frame_id = END if finished else str(game.version)
        data = _encode(room.showing.snapshot(game, viewer, self._hall.store.now(), room.rematch_id))
        return b"event: snapshot\nid: %b\ndata: %b\n\n" % (frame_id.encode(), data)

    def _check_idle(self, loop: asyncio.AbstractEventLoop) -> None:
        # One timer for each quiet spell, rather than one set and cancelled for each step.
        left = self._spoke_at + PING_SECONDS - loop.time()
        if left <= 0.01:
            self._ping_due, left = True, PING_SECONDS
            self._bell.ring()
        self._ping = loop.call_later(left, self._check_idle, loop)
