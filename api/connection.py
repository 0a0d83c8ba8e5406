"""Uvicorn's HTTP connection, which alone would read a request's head without end."""

import asyncio
from http import HTTPStatus
from typing import Any, cast

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from api.answers import Answer
from api.envelopes import ProblemDetails
from api.packing import Outbox, Packing
from api.problems import title_of

MAX_HEAD_BYTES = 32 * 1024
MAX_PIPELINED = 100


class Connection(HttpToolsProtocol):
    _read = 0
    """Bytes since a head ended or some body came. It may count a body that came with its head."""
    _overfull = False

    def __init__(self, outbox: Outbox, **uvicorns: Any) -> None:
        super().__init__(**uvicorns)
        self._outbox = outbox

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(cast(asyncio.Transport, Packing(transport, self._outbox)))

    def data_received(self, data: bytes) -> None:
        self._read += len(data)
        super().data_received(data)
        if self._read > MAX_HEAD_BYTES and not self.transport.is_closing():
            self._refuse_as_too_large()

    def on_headers_complete(self) -> None:
        if self._read > MAX_HEAD_BYTES:
            size = len(self.url) + sum(len(name) + len(value) + 4 for name, value in self.headers)
            self._overfull = size > MAX_HEAD_BYTES
        if self._overfull or len(self.pipeline) >= MAX_PIPELINED:
            raise OverflowError  # The parser stops, and `send_400_response` is called.
        self._read = 0
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._read = 0
        super().on_body(body)

    def send_400_response(self, msg: str) -> None:
        if self._overfull:
            self._refuse_as_too_large()
        else:
            self._refuse(HTTPStatus.BAD_REQUEST, "invalid_request", "That is not an HTTP request.")

    def _refuse_as_too_large(self) -> None:
        detail = f"The URL and headers may be {MAX_HEAD_BYTES:,} bytes at most."
        self._refuse(HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE, "too_large", detail)

    def _refuse(self, status: HTTPStatus, code: str, detail: str) -> None:
        # Where earlier requests are still owed their answers, this would be taken for one of them.
        if not self.pipeline:
            title = title_of(status)
            problem = ProblemDetails("about:blank", title, status, code, detail)
            answer = Answer(problem, media_type=b"application/problem+json")
            lines = [f"HTTP/1.1 {status.value} {title}".encode(), b"connection: close"]
            lines += [b": ".join(header) for header in answer.raw_headers]
            self.transport.write(b"\r\n".join([*lines, b"", answer.body]))
        self.transport.close()
