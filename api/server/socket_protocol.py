"""What uvicorn's WebSocket lacks: limits on pongs and fragments, and sending in batches."""

from collections.abc import Iterable

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import Frame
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
        for text in texts:
            self.conn.send_text(text)
        self.transport.write(b"".join(self.conn.data_to_send()))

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
