"""Answers are encoded straight to bytes. The OpenAPI document is built from the same types."""

import msgspec
from starlette.responses import Response

_encode = msgspec.json.Encoder().encode


class Answer(Response):
    def __init__(
        self,
        content: object,
        status_code: int = 200,
        *,
        replayed: bool = False,
        media_type: bytes = b"application/json",
    ) -> None:
        self.status_code = status_code
        self.background = None
        self.body = _encode(content)
        self.raw_headers = [
            (b"content-type", media_type),
            (b"content-length", b"%d" % len(self.body)),
            (b"cache-control", b"no-store"),
        ]
        if replayed:
            self.raw_headers.append((b"idempotent-replayed", b"true"))
