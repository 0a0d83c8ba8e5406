"""The same load, with one seat of each game on a socket that it follows with patches."""

import json
import time
from contextlib import suppress
from uuid import uuid4

import jsonpatch
from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

from tests.faults.load import Load, choose
from tests.support.server import PATIENCE_SECONDS


class SocketLoad(Load):
    RETRIED = ("unavailable", "overloaded")

    def _clients(self, tokens):
        on_socket = (self._play_on_socket, 1, tokens[1])
        return [(self._play, 0, tokens[0]), (self._watch, None, None), on_socket]

    def _play_on_socket(self, rng, ruleset, path, told, seat, token):
        steps = told.streams[seat] = []
        game = unanswered = None

        def take(message):
            nonlocal game, unanswered
            event, data = message["event"], message["data"]
            if event == "step":
                self._note(ruleset, steps, data)
            elif event in ("snapshot", "patch"):
                is_patch = event == "patch"
                game = (
                    jsonpatch.apply_patch(game, data["patch"], in_place=True) if is_patch else data
                )
                assert game["version"] == len(steps)
            elif event == "answer":
                assert message["key"] == unanswered["key"]
                self._acknowledge(ruleset, told, seat, unanswered["action"], data)
                self._count("answered on a socket")
                unanswered = None
            elif event == "problem" and data["code"] in self.RETRIED:
                raise ConnectionError  # Try again, with the same key, on a new socket.
            elif event == "problem":
                assert data["status"] == 409 or data["code"] == "forbidden", data
                unanswered = None

        def play(socket):
            nonlocal unanswered
            socket.send(json.dumps({"token": token}))
            if unanswered:
                socket.send(json.dumps(unanswered))
                self._count("sent again on a socket")
            acts_at = 0
            while not self._stopping.is_set():
                with suppress(TimeoutError):
                    take(json.loads(socket.recv(self._pause)))
                if game and game["legal_actions"] and not unanswered and time.monotonic() > acts_at:
                    unanswered = {"key": str(uuid4()), "action": choose(rng, game)}
                    acts_at = time.monotonic() + rng.random() * self._pause
                    socket.send(json.dumps(unanswered))

        while not self._stopping.is_set() and not (game and game["result"]):
            port, query = rng.choice(self._ports), f"after={len(steps)}&patches=true"
            with (
                suppress(OSError, WebSocketException),
                connect(
                    f"ws://127.0.0.1:{port}{path}/socket?{query}",
                    open_timeout=PATIENCE_SECONDS,
                    ping_interval=None,
                    max_queue=None,
                    proxy=None,
                ) as socket,
            ):
                play(socket)
            time.sleep(self._pause)

        # A finished game's socket closes at once, but HTTP takes the same key.
        if unanswered:
            key, action = unanswered["key"], unanswered["action"]
            acted = self._ask(rng, f"{path}/actions", token, {"action": action}, key)
            if "code" not in acted:
                self._acknowledge(ruleset, told, seat, action, acted)
