"""Track how long the game has waited for each person, to enforce `turn_seconds`."""

from collections.abc import Container

from domain.values import Value, with_item

TIMEOUTS_IN_A_ROW = 3


class TurnTimer(Value, frozen=True):
    since: tuple[int | None, ...]
    """By seat, the wall time at which the wait began; None if the game is not waiting for it."""
    timeouts: tuple[int, ...]

    @classmethod
    def fresh(cls, players: int) -> "TurnTimer":
        return cls((None,) * players, (0,) * players)

    def timed_out(self, seat: int) -> "TurnTimer":
        timeouts = with_item(self.timeouts, seat, self.timeouts[seat] + 1)
        return TurnTimer(with_item(self.since, seat, None), timeouts)

    def reset(self, seat: int) -> "TurnTimer":
        return TurnTimer(with_item(self.since, seat, None), with_item(self.timeouts, seat, 0))

    def waiting_for(self, seats: Container[int], at: int) -> "TurnTimer":
        since = tuple(
            (at if began is None else began) if seat in seats else None
            for seat, began in enumerate(self.since)
        )
        return TurnTimer(since, self.timeouts)

    def longest_wait(self) -> tuple[int, int] | None:
        """Return the start time and seat of the oldest wait."""
        waits = ((began, seat) for seat, began in enumerate(self.since) if began is not None)
        return min(waits, default=None)
