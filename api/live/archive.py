"""Games read back from the log, a page at a time so that a long one stalls no other."""

import logging
from collections import OrderedDict
from collections.abc import AsyncIterator
from functools import cache
from hashlib import sha256
from pathlib import Path

import msgspec

import domain
from api.live import stored
from db import commands, queries
from db.database import Unavailable
from db.rows import Charter
from db.store import Store
from domain.registry import RULESETS
from domain.table.codec import codec_of
from domain.table.fold import replay
from domain.table.game import Game, Step, blank

CHECKPOINT_EVERY = 250
PAGE = 125
"""It divides `CHECKPOINT_EVERY`, so that pages end on checkpoints."""
_PACKS_KEPT = 32
_SEAL_BYTES = 16

log = logging.getLogger("shortorder.archive")


class Archive:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._packs: OrderedDict[tuple[str, str], object] = OrderedDict()
        self._code_hash = _code_hash()

    async def blank(self, charter: Charter) -> Game:
        ruleset = RULESETS[charter.ruleset]
        key = (ruleset.id, charter.pack_hash)
        if (content := self._packs.get(key)) is None:
            text = await self._store.read(queries.pack, charter.pack_hash)
            content = self._packs[key] = msgspec.json.decode(text, type=ruleset.types.content)
            if len(self._packs) > _PACKS_KEPT:
                self._packs.popitem(last=False)
        settings = codec_of(ruleset).typed_settings(stored.settings_of(charter.settings))
        return blank(ruleset, settings, content)

    async def game_at(self, game_id: str, known: Game, version: int) -> Game:
        """The game at a version that it has reached, given the same game at any version."""
        if known.version > version:
            known = blank(known.ruleset, known.settings, known.terms.content)
        game = await self._nearest(game_id, known, version)
        async for page in self.pages(game_id, game, game.version, version):
            game = replay(game, page)
            await self.keep(game_id, game)
        return game

    async def pages(
        self, game_id: str, game: Game, after: int, through: int
    ) -> AsyncIterator[list[Step]]:
        while after < through:
            end = min(through, (after // PAGE + 1) * PAGE)
            yield await self.entries(game_id, game, after, end)
            after = end

    async def entries(self, game_id: str, game: Game, after: int, through: int) -> list[Step]:
        rows = await self._store.read(queries.steps_between, game_id, after, through)
        if len(rows) != through - after:
            raise LookupError(f"the log lacks a step between versions {after} and {through}")
        codec = codec_of(game.ruleset)
        return [stored.entry_of(row, codec) for row in rows]

    async def keep(self, game_id: str, game: Game) -> None:
        """Save a checkpoint, if the game is at one."""
        if game.version % CHECKPOINT_EVERY:
            return
        folded = codec_of(game.ruleset).checkpoint(game)
        saved = _seal(game_id, folded) + folded
        try:
            await self._store.write(
                commands.save_checkpoint, game_id, game.version, self._code_hash, saved
            )
        except Unavailable as error:
            log.warning("no checkpoint was saved: %s", error, extra={"game_id": game_id})

    async def _nearest(self, game_id: str, known: Game, version: int) -> Game:
        if version // CHECKPOINT_EVERY == known.version // CHECKPOINT_EVERY:
            return known
        saved = await self._store.read(queries.checkpoint, game_id, version, self._code_hash)
        if saved is None:
            return known
        seal, folded = saved[:_SEAL_BYTES], saved[_SEAL_BYTES:]
        if seal != _seal(game_id, folded):
            log.warning("a damaged checkpoint was passed over", extra={"game_id": game_id})
            return known
        restored = codec_of(known.ruleset).restore(known, folded)
        return restored if known.version < restored.version <= version else known


def _seal(game_id: str, folded: bytes) -> bytes:
    """Damage that still parses would otherwise change a game without a step."""
    return sha256(game_id.encode() + folded).digest()[:_SEAL_BYTES]


@cache
def _code_hash() -> str:
    """Any change to the rules' code retires the checkpoints that the old code folded."""
    digest = sha256()
    for path in sorted(Path(domain.__file__).parent.rglob("*.py")):
        digest.update(path.read_bytes())
    return digest.hexdigest()[:16]
