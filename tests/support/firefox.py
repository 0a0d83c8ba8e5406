"""Stock Firefox, driven by WebDriver BiDi, since Playwright needs a build of its own."""

import json
import subprocess
from contextlib import contextmanager
from itertools import count

from websockets.sync.client import connect

from tests.support.server import PATIENCE_SECONDS, eventually

# Servers are reached by address, so without names it can call nobody else.
_PREFERENCES = """
user_pref("network.dns.disabled", true);
user_pref("ui.prefersReducedMotion", 1);
"""


@contextmanager
def running_firefox(program, profile):
    (profile / "user.js").write_text(_PREFERENCES)
    command = [program, "--headless", "--profile", profile, "--remote-debugging-port", "0"]
    quiet = subprocess.DEVNULL
    with subprocess.Popen(command, stdout=quiet, stderr=quiet) as process:
        try:
            address = profile / "WebDriverBiDiServer.json"
            listening = json.loads(eventually(lambda: address.exists() and address.read_text()))
            url = f"ws://127.0.0.1:{listening['ws_port']}/session"
            with connect(url, open_timeout=PATIENCE_SECONDS, max_size=None, proxy=None) as socket:
                yield Firefox(socket)
        finally:
            process.terminate()


class Firefox:
    """One tab. `faults` gathers its script errors."""

    def __init__(self, socket):
        self._socket, self._ids, self.faults = socket, count(), []
        self._call("session.new", capabilities={})
        self._call("session.subscribe", events=["log.entryAdded"])
        self._tab = self._call("browsingContext.getTree")["contexts"][0]["context"]

    def _call(self, method, **params):
        sent = next(self._ids)
        self._socket.send(json.dumps({"id": sent, "method": method, "params": params}))
        while (message := json.loads(self._socket.recv(PATIENCE_SECONDS))).get("id") != sent:
            if message["params"]["level"] == "error":
                self.faults.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]

    def open(self, url, size):
        self._call("browsingContext.setViewport", context=self._tab, viewport=size)
        self._call("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    def evaluate(self, expression):
        outcome = self._call(
            "script.evaluate",
            expression=f"JSON.stringify(({expression}) ?? null)",
            target={"context": self._tab},
            awaitPromise=False,
        )
        assert outcome["type"] == "success", outcome
        return json.loads(outcome["result"]["value"])

    def click(self, selector, index=0):
        """Wait for an element, and press the mouse on it."""
        found = f"document.querySelectorAll({json.dumps(selector)})[{index}]"
        centre = f"""[{found}].map((element) => {{
          element?.scrollIntoView({{ block: "nearest" }});
          const box = element?.getBoundingClientRect();
          return box && {{ x: box.x + box.width / 2 | 0, y: box.y + box.height / 2 | 0 }};
        }})[0]"""
        move = {"type": "pointerMove", **eventually(lambda: self.evaluate(centre))}
        presses = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self._perform("pointer", [move, *presses])
        # Or the next click on this spot would count as the second of a double click.
        self._call("input.releaseActions", context=self._tab)

    def type(self, text):
        self._perform("key", [{"type": t, "value": x} for x in text for t in ("keyDown", "keyUp")])

    def _perform(self, device, actions):
        source = {"type": device, "id": device, "actions": actions}
        self._call("input.performActions", context=self._tab, actions=[source])
