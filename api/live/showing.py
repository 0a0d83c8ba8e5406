"""A game's steps and snapshots, with what its viewers have in common encoded only once.

Bytes are reused only for a value equal to the one that this viewer is owed, so nothing that
another viewer was shown can come with them.
"""

from itertools import compress
from operator import ne
from typing import Any

import msgspec
from msgspec import Raw
from msgspec.structs import astuple, replace

from domain.table.game import Game, Step
from domain.table.snapshot import (
    ShownStep,
    Snapshot,
    clock_reading,
    shown_actions,
    shown_events,
    shown_view,
    snapshot,
    to_datetime,
)
from domain.table.time.scheduler import deadline
from domain.values import Event, Viewer

_encode = msgspec.json.Encoder().encode


class Showing:
    """Once encoded, its answers are those of `domain.table.snapshot`."""

    def __init__(self, game_id: str) -> None:
        self._game_id = game_id
        self._step: tuple[Step, list[Event], bytes] | None = None
        self._common: tuple[Game, int, Snapshot] | None = None
        self._own: dict[Viewer, tuple[object, object]] = {}
        self._parts: tuple[object, ...] = ()
        self._view: Any = None

    def step(self, game: Game, entry: Step, viewer: Viewer) -> bytes:
        events, last = shown_events(game, entry, viewer), self._step
        if last is None or last[0] is not entry or last[1] != events:
            shown = ShownStep(
                entry.version, to_datetime(entry.at), entry.seat, events, entry.now_ms
            )
            last = self._step = entry, events, _encode(shown)
        return last[2]

    def snapshot(self, game: Game, viewer: Viewer, at: int, rematch_id: str | None) -> Snapshot:
        common = self._spectators(game, at)
        if (own := self._own.get(viewer)) is None:
            view = self._encoded(shown_view(game, viewer)) if game.started else None
            actions = shown_actions(game, viewer) if viewer in common.waiting_for else ()
            own = self._own[viewer] = view, Raw(_encode(actions))
        return replace(common, rematch_id=rematch_id, you=viewer, view=own[0], legal_actions=own[1])

    def _spectators(self, game: Game, at: int) -> Snapshot:
        last = self._common
        if last is None or last[0] is not game:
            common = snapshot(game, None, self._game_id, at)
            self._own.clear()
        elif last[1] != at:
            clock = clock_reading(game, at, deadline(game))
            common = replace(last[2], server_time=to_datetime(at), clock=clock)
        else:
            return last[2]
        self._common = game, at, common
        return common

    def _encoded(self, view: Any) -> object:
        """Most of a view is the same from viewer to viewer, and from step to step."""
        parts = astuple(view)
        fields = zip(view.__struct_fields__, parts, strict=True)
        changed = compress(fields, map(ne, parts, self._parts)) if self._parts else fields
        encoded = {name: Raw(_encode(part)) for name, part in changed}
        self._parts, self._view = parts, replace(self._view or view, **encoded)
        return self._view
