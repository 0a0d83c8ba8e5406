"""A bad network between a client and a real server."""

import json
import threading
from collections import deque
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

import httpx


class Sent(NamedTuple):
    method: str
    path: str
    key: str | None
    body: bytes


def forward(exchange):
    answer = exchange.upstream()
    exchange.answer(answer.status_code, answer.content)


def lose_request(exchange):
    exchange.close_connection = True


def lose_answer(exchange):
    exchange.upstream()
    exchange.close_connection = True


def cut_answer(exchange):
    answer = exchange.upstream()
    exchange.answer(answer.status_code, answer.content, keep=len(answer.content) // 2)
    exchange.close_connection = True


def send_notifications(notifications):
    """Stands in for a stream that breaks after these."""
    text = "".join(f"event: notification\ndata: {json.dumps(x)}\n\n" for x in notifications)

    def fault(exchange):
        exchange.answer(200, text.encode() + b"and more", keep=len(text.encode()))
        exchange.close_connection = True

    return fault


def refuse(status, code, retry_after="0"):
    body = json.dumps({"status": status, "code": code, "detail": "Try later."}).encode()
    return lambda exchange: exchange.answer(status, body, {"Retry-After": retry_after})


def html(status):
    return lambda exchange: exchange.answer(status, b"<h1>Not Short Order</h1>")


def overtaken_by(rival):
    """Lets `rival(action)` reach the server first."""

    def fault(exchange):
        rival(json.loads(exchange.sent.body)["action"])
        forward(exchange)

    return fault


class Proxy:
    """Each request meets the next of `faults` for its method, while there are any."""

    def __init__(self, upstream):
        self.faults = {method: deque() for method in ("GET", "POST", "PATCH", "DELETE")}
        self.sent = []
        self.http = httpx.Client(base_url=upstream, timeout=60)
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Exchange)
        self._server.proxy = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()
        self.http.close()


class _Exchange(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        proxy = self.server.proxy
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.sent = Sent(self.command, self.path, self.headers["Idempotency-Key"], body)
        proxy.sent.append(self.sent)
        faults = proxy.faults[self.command]
        (faults.popleft() if faults else forward)(self)

    do_POST = do_PATCH = do_DELETE = do_GET  # noqa: N815

    def upstream(self):
        return self.server.proxy.http.request(
            self.command, self.path, headers=dict(self.headers), content=self.sent.body
        )

    def answer(self, status, body, headers=None, keep=None):
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **(headers or {})}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body[:keep])

    def log_message(self, *_):
        pass
