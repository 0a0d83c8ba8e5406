"""Rules on a hand-built state, with no table around them."""

from domain.dice import Dice
from domain.errors import Refused
from domain.table.refusals import TableRefusal


class Scene:
    """The `StepContext` that rules expect, kept for a whole test."""

    def __init__(self, ruleset, state, *, now=0, seed=0, resigned=()):
        self.ruleset = ruleset
        self.state = state
        self.now = now
        self.rng = Dice(f"scene {seed}")
        self.resigned = frozenset(resigned)
        self.events = []
        self.result = None

    def emit(self, event):
        assert self.result is None, "an event after the end"
        self.events.append(event)
        self.state = self.ruleset.evolve(self.state, event)

    def finish(self, result):
        self.result = result

    @property
    def waiting_for(self):
        return () if self.result else self.ruleset.waiting_for(self.state)

    def view(self, viewer=None):
        return self.ruleset.view(self.state, viewer, self.now)

    def legal_actions(self, seat):
        if seat not in self.waiting_for:
            return []
        candidates = self.ruleset.candidates(self.state, seat)
        return [each for each in candidates if not self.ruleset.refusal(self.state, seat, each)]

    def refusal(self, seat, action):
        """The code that this action would be refused with, or None."""
        refusal = self._refusal(seat, action)
        return refusal and refusal.code

    def act(self, seat, action):
        """Take a legal action, and return its events."""
        if refusal := self._refusal(seat, action):
            raise Refused(refusal)
        start = len(self.events)
        self.ruleset.perform(self, seat, action)
        return self.events[start:]

    def say(self, seat, *, sung=False):
        self.ruleset.on_say(self, seat, sung)

    def advance(self, ms):
        """Let game time pass, firing each timer at its own time."""
        until = self.now + ms
        while self.result is None:
            timer = self.ruleset.next_timer(self.state)
            if timer is None or timer > until:
                break
            self.now = max(self.now, timer)
            self.ruleset.on_timer(self)
        self.now = until

    def _refusal(self, seat, action):
        if seat not in self.waiting_for:
            return TableRefusal.NOT_YOUR_TURN
        if refusal := self.ruleset.refusal(self.state, seat, action):
            return refusal
        listed = action in self.ruleset.candidates(self.state, seat)
        return None if listed else TableRefusal.ILLEGAL_ACTION
