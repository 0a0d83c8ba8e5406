"""Write a stream's frames straight to its connection. ASGI would need a task for each write."""

from collections.abc import Iterable
from functools import lru_cache

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import Frame, Opcode


class ChunkOutlet:
    """The body of a chunked response whose head has been sent."""

    def __init__(self, protocol: HttpToolsProtocol) -> None:
        self._transport, self._flow = protocol.transport, protocol.flow

    def write(self, messages: Iterable[bytes]) -> None:
        if (chunk := b"".join(messages)) and not self._transport.is_closing():
            self._transport.write(b"%x\r\n%b\r\n" % (len(chunk), chunk))

    def needs_drain(self) -> bool:
        return self._flow.write_paused

    async def drain(self) -> None:
        await self._flow.drain()
        if self._transport.is_closing():
            raise ConnectionResetError


class SocketOutlet:
    """Text messages, any number of which leave in one write."""

    def __init__(self, protocol: WebSocketsSansIOProtocol) -> None:
        self._protocol = protocol

    def write(self, messages: Iterable[bytes]) -> None:
        if not self._is_closed():
            self._protocol.transport.write(b"".join(map(_framed, messages)))

    def needs_drain(self) -> bool:
        return not self._protocol.writable.is_set()

    async def drain(self) -> None:
        await self._protocol.writable.wait()
        if self._is_closed():
            raise ConnectionResetError

    def _is_closed(self) -> bool:
        return self._protocol.close_sent or self._protocol.transport.is_closing()


# A table's seats are sent the same steps, and often the same patches, one after another.
@lru_cache(maxsize=16)
def _framed(text: bytes) -> bytes:
    return Frame(Opcode.TEXT, text).serialize(mask=False)
