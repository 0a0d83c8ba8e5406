"""Write a stream's frames straight to its connection. ASGI would need a task for each write."""

from struct import pack

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

_FINAL_TEXT = 0x81


class ChunkOutlet:
    """The body of a chunked response whose head has been sent."""

    def __init__(self, protocol: HttpToolsProtocol) -> None:
        self._transport, self._flow = protocol.transport, protocol.flow

    def write(self, messages: list[bytes]) -> bool:
        if (chunk := b"".join(messages)) and not self._transport.is_closing():
            self._transport.write(b"%x\r\n%b\r\n" % (len(chunk), chunk))
        return not self._flow.write_paused

    async def drain(self) -> None:
        await self._flow.drain()
        if self._transport.is_closing():
            raise ConnectionResetError


class SocketOutlet:
    """Text messages, any number of which leave in one write."""

    def __init__(self, protocol: WebSocketsSansIOProtocol) -> None:
        self._protocol = protocol

    def write(self, messages: list[bytes]) -> bool:
        protocol = self._protocol
        if not (protocol.close_sent or protocol.transport.is_closing()):
            protocol.transport.write(_framed(messages))
        return protocol.writable.is_set()

    async def drain(self) -> None:
        await self._protocol.writable.wait()
        if self._protocol.transport.is_closing():
            raise ConnectionResetError


def _framed(texts: list[bytes]) -> bytes:
    """Frame as RFC 6455, section 5.2, says. The library's `Frame` would add 3% to a move."""
    parts = []
    for text in texts:
        if (size := len(text)) < 126:
            parts += pack("!BB", _FINAL_TEXT, size), text
        elif size < 2**16:
            parts += pack("!BBH", _FINAL_TEXT, 126, size), text
        else:
            parts += pack("!BBQ", _FINAL_TEXT, 127, size), text
    return b"".join(parts)
