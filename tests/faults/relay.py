"""A loopback relay in front of the tests' Postgres, which fails as a network does."""

import socket
import threading
from contextlib import suppress


class Relay:
    def __init__(self, postgres):
        self._target = ("127.0.0.1", postgres.port)
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._port = self._listener.getsockname()[1]
        self._sockets = set()
        self._flowing = threading.Event()
        self._down = False
        self._trap = None
        self.sprung = threading.Event()

    def __enter__(self):
        self.mend()
        threading.Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *_):
        self.go_down()
        self._flowing.set()
        _close(self._listener)

    def url(self, database):
        return database.replace(f":{self._target[1]}/", f":{self._port}/")

    def go_down(self):
        self._down = True
        for each in list(self._sockets):
            _close(each)

    def go_silent(self):
        """Connections stay open, and nothing gets through."""
        self._flowing.clear()

    def mend(self):
        self._down = False
        self._flowing.set()

    def lose_the_answer_to(self, words, *, then_go_down):
        """Pass on the next message that holds these words, and hang up once Postgres answers it."""
        self.sprung.clear()
        self._trap = (words, then_go_down)

    def _accept(self):
        with suppress(OSError):
            while True:
                near, _ = self._listener.accept()
                if self._down:
                    near.close()
                    continue
                far, doomed = socket.create_connection(self._target), []
                for each in (near, far):
                    each.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                    self._sockets.add(each)
                for ends in ((near, far, self._asks), (far, near, self._answers)):
                    threading.Thread(target=self._pump, args=(*ends, doomed), daemon=True).start()

    def _pump(self, source, sink, passes, doomed):
        with suppress(OSError):
            while (data := source.recv(2**16)) and self._flowing.wait() and passes(data, doomed):
                sink.sendall(data)
        for each in (source, sink):
            _close(each)
            self._sockets.discard(each)

    def _asks(self, data, doomed):
        if (trap := self._trap) and trap[0] in data:
            self._trap = None
            doomed.append(trap)
        return True

    def _answers(self, _data, doomed):
        if not doomed:
            return True
        if doomed[0][1]:
            self.go_down()
        self.sprung.set()
        return False


def _close(connection):
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)
    connection.close()
