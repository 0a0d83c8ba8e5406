"""Limit the size of a request's head and the depth of a pipeline, which httptools does not."""

from http import HTTPStatus

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from api.problems import ProblemAnswer

MAX_HEAD_BYTES = 32 * 1024
MAX_PIPELINED = 100


class LimitedHttpProtocol(HttpToolsProtocol):
    _read = 0
    """Bytes since the last head or body chunk. It may include a body that came with its head."""
    _head_too_large = False

    def data_received(self, data: bytes) -> None:
        self._read += len(data)
        super().data_received(data)
        if self._read > MAX_HEAD_BYTES and not self.transport.is_closing():
            self._refuse_as_too_large()

    def on_headers_complete(self) -> None:
        if self._read > MAX_HEAD_BYTES:
            size = len(self.url) + sum(len(name) + len(value) + 4 for name, value in self.headers)
            self._head_too_large = size > MAX_HEAD_BYTES
        if self._head_too_large or len(self.pipeline) >= MAX_PIPELINED:
            raise OverflowError  # The parser stops, and `send_400_response` is called.
        self._read = 0
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._read = 0
        super().on_body(body)

    def send_400_response(self, msg: str) -> None:
        if self._head_too_large:
            self._refuse_as_too_large()
        else:
            self._refuse(HTTPStatus.BAD_REQUEST, "invalid_request", "That is not an HTTP request.")

    def _refuse_as_too_large(self) -> None:
        detail = f"The URL and headers may be {MAX_HEAD_BYTES:,} bytes at most."
        self._refuse(HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE, "too_large", detail)

    def _refuse(self, status: HTTPStatus, code: str, detail: str) -> None:
        # With requests still in the pipeline, the client would take this for one of their answers.
        if not self.pipeline:
            answer = ProblemAnswer(code, detail, status=status.value)
            lines = [
                f"HTTP/1.1 {status.value} {answer.problem.title}".encode(),
                b"connection: close",
            ]
            lines += [b": ".join(header) for header in answer.raw_headers]
            self.transport.write(b"\r\n".join([*lines, b"", answer.body]))
        self.transport.close()
