"""A real-time game for two: a person at a browser, and a colleague played over HTTP."""

import httpx
from playwright.sync_api import expect

MARKUP = "<img src=x onerror=alert(1)>"


class Shift:
    def __init__(self, person, game):
        self.person, self.page = person, person.page
        self._url = f"{person.url}/v1/games/{game['id']}"
        self._http = httpx.Client(timeout=60)
        seat = {"name": "Nick", "seat": 1, "invite_code": game["invite_code"]}
        joined = self._http.post(f"{self._url}/seats", json=seat).raise_for_status().json()
        self._http.headers["Authorization"] = f"Bearer {joined['token']}"
        person.join(game["invite_url"])

    @property
    def game(self):
        return self._http.get(self._url).raise_for_status().json()

    @property
    def view(self):
        return self.game["view"]

    @property
    def content(self):
        return self._http.get(f"{self._url}/content").raise_for_status().json()

    def colleague(self, kind, **fields):
        body = {"action": {"type": kind, **fields}}
        self._http.post(f"{self._url}/actions", json=body).raise_for_status()

    def move(self, gesture):
        """Do what sends one action, and return once the page shows all that came of it."""
        with self.page.expect_response("**/actions") as answer:
            gesture()
        assert answer.value.ok, answer.value.text()
        self.settle()

    def click(self, name):
        self.move(self.person.button(name).first.click)

    def press(self, key):
        self.move(lambda: self.page.keyboard.press(key))

    def settle(self):
        """Under the stepped clock the colleague only waits, so the next move is the person's."""
        while {"type": "wait"} in (game := self.game)["legal_actions"]:
            self.colleague("wait")
        expect(self.page.locator("main")).to_have_attribute("data-version", str(game["version"]))

    def hold_actions(self):
        """From now on no action reaches the server, until the function returned is called."""
        held, released = [], []

        def release():
            released.append(True)
            for route in held:
                route.continue_()

        self.page.route(
            "**/actions", lambda route: route.continue_() if released else held.append(route)
        )
        return release
