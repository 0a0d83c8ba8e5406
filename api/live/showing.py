"""A game's snapshots, with what its viewers have in common worked out and encoded only once."""

from typing import Any

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import astuple, replace

from domain.table.due import deadline
from domain.table.game import Game
from domain.table.snapshot import (
    Snapshot,
    clock_reading,
    moment,
    shown_actions,
    shown_view,
    snapshot,
)
from domain.values import Viewer

_encode = msgspec.json.Encoder().encode


class Showing:
    """Gives what `domain.table.snapshot.snapshot` does, once it has been encoded."""

    def __init__(self, game_id: str) -> None:
        self._game_id = game_id
        self._common: tuple[Game, Snapshot, int | None] | None = None
        self._actions: dict[Viewer, Raw] = {}
        self._parts: dict[str, tuple[object, Raw]] = {}

    def snapshot(self, game: Game, viewer: Viewer, at: int, rematch_id: str | None) -> Snapshot:
        if self._common is None or self._common[0] is not game:
            self._common = game, snapshot(game, None, self._game_id, at), deadline(game)
            self._actions.clear()
        _, common, due = self._common
        if viewer in common.waiting_for and viewer not in self._actions:
            self._actions[viewer] = Raw(_encode(shown_actions(game, viewer)))
        return replace(
            common,
            rematch_id=rematch_id,
            you=viewer,
            server_time=moment(at),
            clock=clock_reading(game, at, due),
            view=self._encoded(shown_view(game, viewer)) if game.started else None,
            legal_actions=self._actions.get(viewer, ()),
        )

    def _encoded(self, view: Any) -> object:
        # Bytes are reused only for a value that this viewer's own view holds. Most of a view is
        # the same from viewer to viewer, and from step to step.
        parts, encoded = self._parts, {}
        for name, part in zip(view.__struct_fields__, astuple(view), strict=True):
            if part and isinstance(part, (tuple, Struct)):
                known = parts.get(name)
                if known is None or known[0] != part:
                    known = parts[name] = part, Raw(_encode(part))
                encoded[name] = known[1]
        return replace(view, **encoded)
