"""Folding a log that anybody may have written, so that what passes is safe to store and show.

No move is judged again, so a fix to a rule leaves old exports readable.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import cast

import msgspec
from msgspec.structs import replace

from domain.errors import Invalid, Problem, reject
from domain.records import conduct, export
from domain.records.reader import in_step
from domain.table import limits
from domain.table.events import TableEvent
from domain.table.fold import TABLE_EVENTS, close, evolve_table
from domain.table.game import Change, Entry, Game
from domain.table.snapshot import shown_step, snapshot


def audit(game: Game, entries: Iterable[Entry]) -> Iterator[Change]:
    """Each step of a blank game's whole log, with the game after it. Raises `Invalid`."""
    size = len(export.beginning(game) + export.ENDING)
    for entry in entries:
        path = f"steps[{game.version}]"
        with in_step(game.version + 1):
            game = _fold(game, entry, path)
            _inspect(game, entry, path)
            # Defaults are filled in, so what is exported again may be longer than what came.
            size += len(export.lines([entry]))
            if size > limits.MAX_EXPORT_BYTES:
                raise Invalid(Problem(path, "the log is longer than any that the server writes"))
        yield Change(entry, game)
    if game.status != "finished":
        message = f"the log stops after step {game.version}, before the game has ended"
        raise Invalid(Problem("steps", message))


def _fold(game: Game, entry: Entry, path: str) -> Game:
    _refuse(conduct.step_fault(game, entry), path)
    for index, event in enumerate(entry.events):
        place = f"{path}.events[{index}]"
        with _unforeseen(place, "this event does not fit the position before it"):
            if type(event) in TABLE_EVENTS:
                event = cast("TableEvent", event)
                _refuse(conduct.event_fault(game, event, entry), place)
                game = evolve_table(game, event, entry.at, entry.now_ms)
            elif game.in_play or (game.settings.forked_from and not game.dealt):
                game = replace(game, state=game.ruleset.evolve(game.state, event))
            else:
                _refuse("the game is not in play", place)
    with _unforeseen(path, "it leads to a position that the rules cannot reach"):
        return close(game, game.state, entry)


def _inspect(game: Game, entry: Entry, path: str) -> None:
    with _unforeseen(path, "it leads to a position that the rules cannot reach"):
        if game.dealt:
            reject((Problem("", each) for each in game.ruleset.check(game.state, game.terms)), path)
        _refuse(conduct.position_fault(game), path)
        # All that a reader can ask for later is tried now.
        for viewer in (None, *range(len(game.seats))):
            shown = snapshot(game, viewer, "", game.at), shown_step(game, entry, viewer)
            msgspec.json.encode(shown)


def _refuse(fault: str | None, path: str) -> None:
    if fault:
        raise Invalid(Problem(path, fault))


@contextmanager
def _unforeseen(path: str, message: str) -> Iterator[None]:
    """Rules trust their own events, and may fail in any way on somebody else's."""
    try:
        yield
    except Invalid:
        raise
    except Exception as error:
        raise Invalid(Problem(path, message)) from error
