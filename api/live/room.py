"""One game in this process's memory."""

from collections import deque
from collections.abc import Iterable

from api.live.access import TokenHashes
from api.live.bell import Bell
from api.live.showing import Showing
from db.turns import Turns
from domain.table.game import Game, Step

RECENT_STEPS = 16


class Room:
    """`game` only ever moves to a step that is already durable."""

    def __init__(self, game_id: str, game: Game, tokens: TokenHashes, due: int | None) -> None:
        self.id = game_id
        self.game = game
        self.tokens = tokens
        self.due = due
        self.rematch_id: str | None = None
        self.creator: str | None = None
        """The address that opened it or left it to bots, where this process saw that."""
        self.lock = Turns()
        self.giving_way = False
        self.showing = Showing(game_id)
        self.watchers: set[Bell] = set()
        self.recent: deque[Step] = deque(maxlen=RECENT_STEPS)

    def publish(
        self, entries: Iterable[Step], game: Game, tokens: TokenHashes, due: int | None
    ) -> None:
        self.recent.extend(entries)
        self.game, self.tokens, self.due = game, tokens, due
        self.wake()

    def wake(self) -> None:
        for watcher in self.watchers:
            watcher.ring()

    def recent_after(self, version: int) -> list[Step] | None:
        """The steps after a version, or None if some of them are only in the log."""
        missed = self.game.version - version
        if missed > len(self.recent):
            return None
        return [self.recent[index] for index in range(-missed, 0)]
