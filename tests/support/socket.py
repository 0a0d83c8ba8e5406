"""A game's WebSocket, as tests like to say it."""

import json
from contextlib import contextmanager, suppress
from urllib.parse import urlencode
from uuid import uuid4

from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.support.server import PATIENCE_SECONDS


class Socket:
    def __init__(self, connection):
        self.connection = connection

    def send(self, message):
        self.connection.send(message if isinstance(message, str | bytes) else json.dumps(message))

    def receive(self):
        return json.loads(self.connection.recv(PATIENCE_SECONDS))

    def until(self, *events):
        while (message := self.receive())["event"] not in events:
            pass
        return message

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
    with connect(url, origin=origin, **options) as connection:
        socket = Socket(connection)
        if greet:
            socket.send({"token": caller.token})
        yield socket
