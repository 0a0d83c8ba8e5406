"""What uvicorn's WebSocket lacks: limits on pongs and fragments, and sending in batches."""

from collections.abc import Iterable
from functools import lru_cache

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import Frame, Opcode
from websockets.http11 import Request
from websockets.protocol import State

from api.routes.socket import SEND_TEXTS

MAX_FRAGMENTS = 1000
MAX_UNREAD_PINGS = 100
"""Pings from a client that is not reading. Each adds a pong to what the server holds for it."""


class LimitedSocketProtocol(WebSocketsSansIOProtocol):
    _unread_pings = 0

    def handle_connect(self, event: Request) -> None:
        super().handle_connect(event)
        if not self.close_sent:
            self.scope[SEND_TEXTS] = self._send_texts  # type: ignore[literal-required]

    async def _send_texts(self, texts: Iterable[bytes]) -> None:
        if not self.writable.is_set():
            await self.writable.wait()
        if self.disconnected or self.conn.state is not State.OPEN:
            raise RuntimeError("the socket is closed")
        self.transport.write(b"".join(map(_framed, texts)))

    def send_receive_event_to_app(self) -> None:
        """Stop reading only once a message is left waiting. Uvicorn stops at every message."""
        if self.read_paused or self.queue.qsize():
            super().send_receive_event_to_app()
        else:
            self.read_paused = True
            super().send_receive_event_to_app()
            self.read_paused = False

    def handle_ping(self) -> None:
        self._unread_pings = 0 if self.writable.is_set() else self._unread_pings + 1
        if self._unread_pings > MAX_UNREAD_PINGS:
            self.transport.abort()
        else:
            super().handle_ping()

    def handle_cont(self, event: Frame) -> None:
        if len(self.frames) >= MAX_FRAGMENTS:
            self.transport.abort()
        else:
            super().handle_cont(event)


# A table's seats are sent the same steps, and often the same patches, one after another.
@lru_cache(maxsize=16)
def _framed(text: bytes) -> bytes:
    return Frame(Opcode.TEXT, text).serialize(mask=False)
