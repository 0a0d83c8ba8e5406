"""Which seats are busy or resting during a real-time phase.

Under the stepped clock every seat waits `pace_ms` between moves. Under the real one only bots do.
"""

from collections.abc import Container

from domain.values import Value, with_item


class Pace(Value, frozen=True):
    busy_until: tuple[int, ...]
    resting: tuple[bool, ...]
    next_seat: int = 0

    @classmethod
    def fresh(cls, players: int) -> "Pace":
        return cls((0,) * players, (False,) * players)

    def busy(self, seat: int, until: int) -> "Pace":
        return Pace(with_item(self.busy_until, seat, until), self.resting, self._after(seat))

    def rested(self, seat: int) -> "Pace":
        return Pace(self.busy_until, with_item(self.resting, seat, True), self._after(seat))

    def woken(self) -> "Pace":
        return Pace(self.busy_until, (False,) * len(self.resting), self.next_seat)

    def free_seat(self, now: int, among: Container[int]) -> int | None:
        """Return the next free seat, round-robin."""
        players = len(self.resting)
        for offset in range(players):
            seat = (self.next_seat + offset) % players
            if self.busy_until[seat] <= now and not self.resting[seat] and seat in among:
                return seat
        return None

    def _after(self, seat: int) -> int:
        return (seat + 1) % len(self.resting)
