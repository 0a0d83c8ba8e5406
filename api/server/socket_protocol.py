"""What uvicorn's WebSocket lacks: limits on pongs and fragments."""

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import Frame
from websockets.http11 import Request

from api.outlet import OUTLET
from api.server.outlets import SocketOutlet

MAX_FRAGMENTS = 1000
MAX_UNREAD_PINGS = 100
"""Pings from a client that is not reading. Each adds a pong to what the server holds for it."""


class LimitedSocketProtocol(WebSocketsSansIOProtocol):
    _unread_pings = 0

    def handle_connect(self, event: Request) -> None:
        super().handle_connect(event)
        if not self.close_sent:
            self.scope[OUTLET] = SocketOutlet(self)  # type: ignore[literal-required]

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
