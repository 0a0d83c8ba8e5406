"""The real clock: game time as a function of wall time, both in whole milliseconds."""

from math import ceil

from domain.values import Value


class Clock(Value, frozen=True):
    speed: float
    paused: bool = False
    since_at: int = 0
    """The wall time at which the clock last started or stopped."""
    since_ms: int = 0
    """The game time at `since_at`."""

    def started(self, at: int, now: int) -> "Clock":
        return Clock(self.speed, False, at, now)

    def stopped(self, at: int, now: int) -> "Clock":
        return Clock(self.speed, True, at, now)

    def time_at(self, at: int) -> int:
        return self.since_ms + int((at - self.since_at) * self.speed)

    def reaches(self, time: int) -> int:
        """Return the first wall time at which the clock shows at least this game time."""
        # Division may round either way, so start early and check against `time_at`.
        at = self.since_at + ceil((time - self.since_ms) / self.speed) - 1
        while self.time_at(at) < time:
            at += 1
        return at
