"""The public API through httpx, as tests like to say it."""

import json
from contextlib import contextmanager
from typing import NamedTuple

import httpx

from tests.support.server import PATIENCE_SECONDS


class Frame(NamedTuple):
    event: str
    id: str | None
    data: dict


def ok(response, status=200):
    assert response.status_code == status, response.text
    return response.json() if response.content else None


def refused(response):
    """The status and code of a problem."""
    assert response.headers["content-type"] == "application/problem+json", response.text
    problem = response.json()
    assert problem["status"] == response.status_code
    assert {"type", "title", "detail"} <= set(problem)
    return response.status_code, problem["code"]


def with_key(key):
    return {"Idempotency-Key": key} if key else {}


class Api(httpx.Client):
    def __init__(self, url, **keywords):
        # No certificates to load, which is most of the cost of making a client.
        super().__init__(base_url=url, timeout=PATIENCE_SECONDS, verify=False, **keywords)

    def create(self, ruleset="souvlaki-wars", players=2, **fields):
        body = {"ruleset": ruleset, "players": players, **fields}
        return HostedGame(self, ok(self.post("/v1/games", json=body), 201))

    def start(self, ruleset="souvlaki-wars", players=2, **fields):
        """A game with a person in every seat that `bots` leaves."""
        game = self.create(ruleset, players, **fields)
        for _ in range(players - len(fields.get("bots", ()))):
            game.join()
        return game


class Caller:
    """Somebody with one token, or none, for one game."""

    def __init__(self, api, game_id, token=None, *, seat=None, watch_token=None):
        self.api, self.id, self.token = api, game_id, token
        self.seat, self.watch_token = seat, watch_token

    def via(self, api):
        return Caller(api, self.id, self.token, seat=self.seat, watch_token=self.watch_token)

    def request(self, method, path="", *, headers=None, **keywords):
        url = f"/v1/games/{self.id}{path}"
        return self.api.request(method, url, headers=self._headers(headers), **keywords)

    def get(self, path="", **params):
        return self.request("GET", path, params=params)

    def post(self, path, body=None, key=None):
        return self.request("POST", path, json=body, headers=with_key(key))

    def look(self, **params):
        return ok(self.get(**params))

    def finished(self):
        """The last snapshot, however many long polls it takes."""
        while (game := self.look(until="finished"))["status"] != "finished":
            pass
        return game

    def send(self, action, key=None, **fields):
        action = {"type": action} if isinstance(action, str) else action
        return self.post("/actions", {"action": action, **fields}, key)

    def act(self, action, key=None, **fields):
        return ok(self.send(action, key, **fields))

    def steps(self, after=0):
        page = ok(self.get("/steps", after=after, limit=1000))
        return page["steps"] + (self.steps(page["steps"][-1]["version"]) if page["more"] else [])

    @contextmanager
    def stream(self, headers=None, **params):
        url = f"/v1/games/{self.id}/stream"
        with self.api.stream("GET", url, params=params, headers=self._headers(headers)) as response:
            assert response.status_code == 200, response.read()
            yield read_frames(response.iter_bytes())

    def _headers(self, more):
        return ({"Authorization": f"Bearer {self.token}"} if self.token else {}) | (more or {})


class HostedGame(Caller):
    """A game as a spectator sees it, with its host and the seats that have joined."""

    def __init__(self, api, created):
        super().__init__(api, created["id"])
        self.created = created
        self.invite_code = created["invite_code"]
        self.host = Caller(api, self.id, created["host_token"])
        self.seats = {}

    def join(self, **fields):
        joined = ok(self.post("/seats", {"invite_code": self.invite_code, **fields}), 201)
        seat = self.seats[joined["seat"]] = Caller(
            self.api,
            self.id,
            joined["token"],
            seat=joined["seat"],
            watch_token=joined["watch_token"],
        )
        return seat

    def on_turn(self):
        return self.seats[self.look()["waiting_for"][0]]

    def play(self, rng, moves=None):
        """Random legal actions for the people, until the end or for so many moves."""
        game = self.look()
        while game["status"] == "playing" and moves != 0:
            people = [seat for seat in game["waiting_for"] if seat in self.seats]
            if not people:
                game = self.look(after=game["version"])
                continue
            seat = self.seats[people[0]]
            if game["you"] != seat.seat:
                game = seat.look()
            game = seat.act(rng.choice(game["legal_actions"]))["game"]
            moves = moves and moves - 1
        return game


def read_frames(chunks):
    rest = b""
    for chunk in chunks:
        *blocks, rest = (rest + chunk).split(b"\n\n")
        for block in blocks:
            fields = dict(line.split(": ", 1) for line in block.decode().split("\n"))
            yield Frame(fields["event"], fields.get("id"), json.loads(fields["data"]))
