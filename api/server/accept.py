"""Accept connections in batches.

uvloop accepts one in each turn of the loop, so a busy server would leave new ones in the kernel for
seconds, health checks among them.
"""

import asyncio
import logging
import socket
from collections.abc import Callable
from contextlib import suppress

_BATCH = 512
_RETRY_SECONDS = 1

Receive = Callable[[], tuple[socket.socket, asyncio.Protocol]]
"""Returns a connection with the protocol to serve it, or raises `BlockingIOError`."""

log = logging.getLogger("shortorder.server")


class Acceptor:
    def __init__(self, source: socket.socket, receive: Receive) -> None:
        """Serve connections from now on, whenever the source has some."""
        self._loop = asyncio.get_running_loop()
        self._source = source
        self._receive = receive
        self._opening: set[asyncio.Task[None]] = set()
        self._retry: asyncio.TimerHandle | None = None
        source.setblocking(False)
        self._start()

    def close(self) -> None:
        self._loop.remove_reader(self._source.fileno())
        if self._retry:
            self._retry.cancel()

    def _start(self) -> None:
        self._loop.add_reader(self._source.fileno(), self._accept)

    def _accept(self) -> None:
        for _ in range(_BATCH):
            try:
                task = self._loop.create_task(self._open(*self._receive()))
            except BlockingIOError:
                return
            except ConnectionError:
                continue  # The client has already gone.
            except OSError as error:
                # Usually files have run out. The source stays readable, so stop watching it.
                log.warning("no connection can be accepted: %s", error.strerror)
                self.close()
                self._retry = self._loop.call_later(_RETRY_SECONDS, self._start)
                return
            self._opening.add(task)
            task.add_done_callback(self._opening.discard)

    async def _open(self, connection: socket.socket, protocol: asyncio.Protocol) -> None:
        try:
            with suppress(OSError):
                connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            await self._loop.connect_accepted_socket(lambda: protocol, connection)
        except OSError:
            connection.close()
