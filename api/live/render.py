"""Encode a game's steps and snapshots, doing only once the work that its viewers share.

Bytes are reused only for the very objects that they were made from. Equality is not enough, since
`1 == True`. It also means that nothing shown to one viewer can leak to another.
"""

from operator import is_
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


class Renderer:
    """Its results encode to the same bytes as those of `domain.table.snapshot`."""

    def __init__(self, game_id: str) -> None:
        self._game_id = game_id
        self._last_step: tuple[Step, list[Event], bytes] | None = None
        self._shared: tuple[Game, int, Snapshot] | None = None
        self._by_viewer: dict[Viewer, tuple[object, object]] = {}
        self._view_fields: tuple[object, ...] = ()
        self._encoded_view: Any = None

    def step(self, game: Game, step: Step, viewer: Viewer) -> bytes:
        events, last = shown_events(game, step, viewer), self._last_step
        if last is None or last[0] is not step or not all(map(is_, last[1], events)):
            shown = ShownStep(step.version, to_datetime(step.at), step.seat, events, step.now_ms)
            last = self._last_step = step, events, _encode(shown)
        return last[2]

    def snapshot(self, game: Game, viewer: Viewer, at: int, rematch_id: str | None) -> Snapshot:
        shared = self._spectator_snapshot(game, at)
        if (own := self._by_viewer.get(viewer)) is None:
            view = self._encode_view(shown_view(game, viewer)) if game.started else None
            actions = shown_actions(game, viewer) if viewer in shared.waiting_for else ()
            own = self._by_viewer[viewer] = view, Raw(_encode(actions))
        return replace(shared, rematch_id=rematch_id, you=viewer, view=own[0], legal_actions=own[1])

    def _spectator_snapshot(self, game: Game, at: int) -> Snapshot:
        last = self._shared
        if last is None or last[0] is not game:
            shared = snapshot(game, None, self._game_id, at)
            self._by_viewer.clear()
        elif last[1] != at:
            clock = clock_reading(game, at, deadline(game))
            shared = replace(last[2], server_time=to_datetime(at), clock=clock)
        else:
            return last[2]
        self._shared = game, at, shared
        return shared

    def _encode_view(self, view: Any) -> object:
        """Encode only the fields that differ from the last view's, whoever that was for."""
        fields, last = astuple(view), self._view_fields
        encoded = {
            name: Raw(_encode(value))
            for index, (name, value) in enumerate(zip(view.__struct_fields__, fields, strict=True))
            if not last or value is not last[index]
        }
        self._view_fields = fields
        self._encoded_view = replace(self._encoded_view or view, **encoded)
        return self._encoded_view
