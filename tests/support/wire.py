"""HTTP as bytes, for what a client library would refuse to send or would not stop reading."""

import socket
from contextlib import suppress
from http.client import HTTPResponse

import httpx

from tests.support.server import PATIENCE_SECONDS

HEAVY_CHAT = {"type": "say", "text": "\x01" * 500}
"""The most that one saying can weigh: JSON spells each of these characters with six."""


def head(method, target, *headers):
    lines = [f"{method} {target} HTTP/1.1", "Host: 127.0.0.1", *headers, "", ""]
    return "\r\n".join(lines).encode("latin-1")


def dial(server, request=b"", *, narrow=False):
    """A connection that has sent this. The kernel buffers little of a narrow one's answer."""
    connection = socket.socket()
    connection.settimeout(PATIENCE_SECONDS)
    if narrow:
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 536)
    connection.connect(("127.0.0.1", server.port))
    with suppress(ConnectionError):  # A refusal need not wait for the rest.
        connection.sendall(request)
    return connection


def begun(connection):
    response = HTTPResponse(connection)
    response.begin()
    return response


def answer_on(connection):
    with begun(connection) as response:
        return httpx.Response(
            response.status, headers=response.getheaders(), content=response.read()
        )


def exchange(server, request):
    with dial(server, request) as connection:
        return answer_on(connection)
