"""A game's WebSocket, as tests like to say it."""

import json
from contextlib import contextmanager, suppress
from urllib.parse import urlencode
from uuid import uuid4

from websockets.exceptions import ConnectionClosed
from websockets.frames import Frame, Opcode
from websockets.sync.client import connect

from tests.support.server import PATIENCE_SECONDS
from tests.support.wire import dial, head


class Socket:
    def __init__(self, connection):
        self.connection = connection

    def send(self, message):
        self.connection.send(message if isinstance(message, str | bytes) else json.dumps(message))

    def receive(self):
        return json.loads(self.connection.recv(PATIENCE_SECONDS))

    def through(self, *events):
        """Every message up to and including the next of these kinds."""
        messages = [self.receive()]
        while messages[-1]["event"] not in events:
            messages.append(self.receive())
        return messages

    def until(self, *events):
        return self.through(*events)[-1]

    def act(self, action, key=None, **fields):
        """Send an action, and return its answer or problem."""
        self.send({"key": key or str(uuid4()), "action": action, **fields})
        return self.until("answer", "problem")

    def rest(self):
        """Every message until the server closes."""
        messages = []
        with suppress(ConnectionClosed):
            while True:
                messages.append(self.receive())
        return messages

    def refusal(self):
        """The code of the only problem left, and the code that the socket closes with."""
        [problem] = (message for message in self.rest() if message["event"] == "problem")
        return problem["data"]["code"], self.connection.close_code


@contextmanager
def socket_of(caller, *, greet=True, origin=None, **query):
    server = str(caller.api.base_url).rstrip("/").replace("http", "ws", 1)
    url = f"{server}/v1/games/{caller.id}/socket?{urlencode(query)}"
    options = {"open_timeout": PATIENCE_SECONDS, "max_queue": None, "proxy": None}
    forwarded = {k: v for k, v in caller.api.headers.items() if k == "x-forwarded-for"}
    with connect(url, origin=origin, additional_headers=forwarded, **options) as connection:
        socket = Socket(connection)
        if greet:
            socket.send({"token": caller.token or caller.watch_token})
        yield socket


def raw_frame(opcode, data=b"", fin=True):
    return Frame(opcode, data, fin).serialize(mask=True)


def raw_message(message):
    return raw_frame(Opcode.TEXT, json.dumps(message).encode())


def dial_socket(server, caller, *headers, query="", greet=True, narrow=False):
    """A bare connection to the socket, for a client that stops reading or breaks the rules."""
    upgrade = ("Connection: Upgrade", "Upgrade: websocket", "Sec-WebSocket-Version: 13")
    key = f"Sec-WebSocket-Key: {'A' * 22}=="
    request = head("GET", f"/v1/games/{caller.id}/socket?{query}", *upgrade, key, *headers)
    connection, answer = dial(server, request, narrow=narrow), b""
    while not answer.endswith(b"\r\n\r\n"):
        byte = connection.recv(1)
        assert byte, answer
        answer += byte
    assert answer.startswith(b"HTTP/1.1 101"), answer
    if greet:
        connection.sendall(raw_message({"token": caller.token}))
    return connection
