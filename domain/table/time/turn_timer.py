"""Track how long the game has waited for each person, and what is left in their banks."""

from collections.abc import Container

from msgspec.structs import replace

from domain.table.settings import ClockSettings
from domain.values import Value, with_item

TIMEOUTS_IN_A_ROW = 3
REFILL_MS = 30_000
"""What an empty bank gets when its owner returns, who would otherwise time out again at once."""


def milliseconds(seconds: float) -> int:
    """Convert a time limit, rounding the very shortest up so that it stays a limit."""
    return max(1, round(seconds * 1000))


class TurnTimer(Value, frozen=True):
    since: tuple[int | None, ...]
    """By seat, the wall time at which the wait began; None if the game is not waiting for it."""
    timeouts: tuple[int, ...]
    """By seat, the timeouts in a row."""
    banks: tuple[int, ...] = ()
    """By seat, the milliseconds left before the current wait. Empty in a game with no bank."""
    anybody_moved: bool = False
    refunded_until: int = 0
    """The wall time at which the last refunded outage ended."""

    @classmethod
    def fresh(cls, players: int, clock: ClockSettings) -> "TurnTimer":
        banks = (milliseconds(clock.bank_seconds),) * players if clock.bank_seconds else ()
        return cls((None,) * players, (0,) * players, banks)

    def waited(self, seat: int, at: int) -> int:
        began = self.since[seat]
        return 0 if began is None else max(0, at - began)

    def remaining(self, seat: int, at: int) -> int:
        return max(0, self.banks[seat] - self.waited(seat, at))

    def next_timeout(self, clock: ClockSettings) -> tuple[int, int] | None:
        """Return the wall time and seat of the first wait to exhaust its turn limit or bank."""
        turn = [milliseconds(clock.turn_seconds)] if clock.turn_seconds else []
        if not turn and not self.banks:
            return None
        timeouts = (
            (began + min([*turn, *self.banks[seat : seat + 1]]), seat)
            for seat, began in enumerate(self.since)
            if began is not None
        )
        return min(timeouts, default=None)

    def waiting_for(self, seats: Container[int], at: int) -> "TurnTimer":
        """Start or continue the waits for these seats, and end all others."""
        since = tuple(
            (at if began is None else began) if seat in seats else None
            for seat, began in enumerate(self.since)
        )
        banks = tuple(
            bank if seat in seats else self.remaining(seat, at)
            for seat, bank in enumerate(self.banks)
        )
        return replace(self, since=since, banks=banks)

    def moved(self, seat: int, at: int, clock: ClockSettings) -> "TurnTimer":
        timer = self._end_wait(seat, at, clock.increment_seconds)
        return replace(timer, timeouts=with_item(self.timeouts, seat, 0), anybody_moved=True)

    def timed_out(self, seat: int, at: int, clock: ClockSettings) -> "TurnTimer":
        timer = self._end_wait(seat, at, clock.increment_seconds)
        return replace(timer, timeouts=with_item(self.timeouts, seat, self.timeouts[seat] + 1))

    def reset(self, seat: int, at: int) -> "TurnTimer":
        return replace(self._end_wait(seat, at), timeouts=with_item(self.timeouts, seat, 0))

    def paused(self, at: int) -> "TurnTimer":
        return replace(self.waiting_for((), at), timeouts=(0,) * len(self.timeouts))

    def refilled(self, seat: int, clock: ClockSettings) -> "TurnTimer":
        if not clock.bank_seconds or self.banks[seat]:
            return self
        bank = min(REFILL_MS, milliseconds(clock.bank_seconds))
        return replace(self, banks=with_item(self.banks, seat, bank))

    def refunded(self, start: int, end: int) -> "TurnTimer":
        """Shorten each wait by its overlap with an interval of wall time, by starting it later."""
        start = max(start, self.refunded_until)
        since = tuple(
            None if began is None else began + max(0, end - max(start, began))
            for began in self.since
        )
        return replace(self, since=since, refunded_until=max(end, self.refunded_until))

    def _end_wait(self, seat: int, at: int, increment_seconds: float = 0) -> "TurnTimer":
        banks = self.banks
        # The game never waits for a bot, so a stand-in's moves earn the seat no increment.
        if banks and self.since[seat] is not None:
            left = self.remaining(seat, at) + round(increment_seconds * 1000)
            banks = with_item(banks, seat, left)
        return replace(self, since=with_item(self.since, seat, None), banks=banks)
