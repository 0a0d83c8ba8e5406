"""Seat a model of a person beside the bots, under the real clock with simulated time.

The server's own scheduler moves the bots and fires the timers. Nothing sleeps.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from domain.errors import Refused
from domain.ruleset import AnyRuleset
from domain.table import commands, legality, lobby
from domain.table.game import Change, blank
from domain.table.settings import ClockSettings, Settings
from domain.table.terms import resolve_terms
from domain.table.time import scheduler
from domain.values import Action

Policy = Callable[[Any, Sequence[Any], Random], Action | None]
"""Pick one of the legal actions from a view, or None to do nothing this time."""


@dataclass(frozen=True)
class Person:
    """Acts at a steady rate, on a view that is a moment old, and so may be refused."""

    every_ms: int = 3000
    lag_ms: int = 700
    """The time between looking and acting. At most `every_ms`."""
    policy: Policy | None = None
    """Defaults to what the `standard` bot would do among bots."""


class MixedGame:
    """A game with people in the first seats and `standard` bots in the rest."""

    def __init__(
        self,
        ruleset: AnyRuleset,
        people: Sequence[Person],
        bots: int = 1,
        options: object = None,
        *,
        seed: int = 0,
        pace_ms: int = 1000,
    ) -> None:
        terms = resolve_terms(ruleset, len(people) + bots, options)
        settings = Settings(
            ruleset=ruleset.id,
            players=terms.players,
            options=terms.options,
            clock=ClockSettings(pace_ms=pace_ms),
            seed=seed,
        )
        game = lobby.create(blank(ruleset, settings, terms.content), ["standard"] * bots, 0).game
        for _ in people:
            game = lobby.join(game, None, None, None, 0).game
        self.game = game
        self.refused = 0
        """How many of the people's actions were refused."""
        self._people = people
        self._rng = Random(seed)
        # People start out of step with the bots and with each other.
        self._wakes_at = [self._rng.randrange(person.every_ms) for person in people]
        self._decided: dict[int, Action | None] = {}

    def play(self) -> Iterator[Change]:
        """Yield each step, with the game that it leads to, until the game ends."""
        while self.game.result is None:
            at, seat = min((at, seat) for seat, at in enumerate(self._wakes_at))
            change = scheduler.next_step(self.game, at)
            if change is None and seat in self._decided:
                change = self._act(seat, at)
            elif change is None:
                self._look(seat, at)
            if change:
                self.game = change.game
                yield change

    def play_out(self) -> "MixedGame":
        for _ in self.play():
            pass
        return self

    def _look(self, seat: int, at: int) -> None:
        game, person = self.game, self._people[seat]
        policy = person.policy or game.ruleset.standard_bot
        view = game.ruleset.view(game.state, seat, game.time_at(at))
        legal = legality.legal_actions(game, seat)
        self._decided[seat] = policy(view, legal, self._rng) if legal else None
        self._wakes_at[seat] = at + person.lag_ms

    def _act(self, seat: int, at: int) -> Change | None:
        person, action = self._people[seat], self._decided.pop(seat)
        self._wakes_at[seat] = at + person.every_ms - person.lag_ms
        if action is None:
            return None
        try:
            return commands.act(self.game, seat, action, at)
        except Refused:
            self.refused += 1
            return None
