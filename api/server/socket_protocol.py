"""Limit the two things that uvicorn's WebSocket lets pile up: unread pongs and empty fragments."""

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import Frame

MAX_FRAGMENTS = 1000
MAX_UNREAD_PINGS = 100
"""Pings from a client that is not reading. Each adds a pong to what the server holds for it."""


class LimitedSocketProtocol(WebSocketsSansIOProtocol):
    _unread_pings = 0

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
