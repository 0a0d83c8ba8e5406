"""Checking an export and copying it into the log, in small pieces between other games' steps."""

import asyncio
import time
from collections.abc import Iterable, Iterator
from typing import BinaryIO

from api.live import stored
from api.live.access import Denied, TokenHashes
from api.live.attempt import Attempt, KeyReused
from api.live.hall import Hall, Outcome
from api.live.room import Room
from db import records
from db.database import Unavailable
from db.rows import StepRow
from domain.records.audit import audit
from domain.records.reader import read_steps, read_terms
from domain.table.game import Change, Step

_STEPS_A_PIECE = 250
_BYTES_A_PIECE = 2**20


async def import_game(hall: Hall, file: BinaryIO, attempt: Attempt) -> Outcome:
    """Nothing is written until all of the export has passed, so it is read twice."""
    game_id, store = attempt.game_id(), hall.store
    if earlier := await _earlier(hall, attempt):
        return earlier
    blank = await asyncio.to_thread(read_terms, file)
    changes = audit(blank, read_steps(file, blank))
    while reached := await asyncio.to_thread(_advance, changes):
        last = reached

    game = last.game
    tokens = TokenHashes(None, None, (None,) * len(game.seats))
    charter, pack = stored.charter_of(game_id, game, store.now())
    pieces = _pieces(game_id, read_steps(file, blank), attempt)
    while rows := await asyncio.to_thread(lambda: next(pieces, None)):
        if rows[0].version == 1:
            head = stored.head_of(game, tokens, None)
            if not await store.write(records.begin_import, charter, pack, head, rows[0]):
                raise KeyReused
        await store.write(records.copy_steps, rows)
    if await store.write(records.finish_import, game_id, game.version):
        hall.rooms.add(Room(game_id, game, tokens, None))
        return Outcome(last.step, game)
    if earlier := await _earlier(hall, attempt):
        return earlier
    raise Unavailable("the import was pruned before it finished")


async def _earlier(hall: Hall, attempt: Attempt) -> Outcome | None:
    try:
        room = await hall.rooms.get(attempt.game_id())
    except Denied:
        return None
    outcome = await hall.earlier(room, attempt)
    return outcome and outcome._replace(game=room.game)


def _advance(changes: Iterator[Change]) -> Change | None:
    """The last of the next few."""
    last = None
    for _, last in zip(range(_STEPS_A_PIECE), changes, strict=False):  # noqa: B007
        time.sleep(0)  # Lets the event loop have the interpreter, should it be waiting.
    return last


def _pieces(game_id: str, entries: Iterable[Step], attempt: Attempt) -> Iterator[list[StepRow]]:
    rows: list[StepRow] = []
    size = 0
    for entry in entries:
        if len(rows) >= _STEPS_A_PIECE or size >= _BYTES_A_PIECE:
            yield rows
            rows, size = [], 0
        rows.append(stored.step_row(game_id, entry, attempt if entry.version == 1 else None))
        size += len(rows[-1].events)
        time.sleep(0)
    yield rows
