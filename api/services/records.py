"""Export a finished game, import one, and fork one."""

import asyncio
from collections.abc import AsyncIterator
from hashlib import sha256
from secrets import token_hex
from typing import NamedTuple

from api.live import importer
from api.live.auth import Caller
from api.live.engine import Engine
from api.live.idempotency import Idempotency, Idempotent
from api.schemas import Created, Imported, NewFork
from api.services.body import LazyBody
from api.services.games import GameService
from api.services.uploads import Uploads
from domain.records import export
from domain.records.forks import ForkBuilder
from domain.table.commands import require_reached
from domain.table.game import Game
from domain.table.lobby import require_finished
from domain.table.snapshot import snapshot


class Download(NamedTuple):
    filename: str
    chunks: AsyncIterator[bytes]


class RecordService:
    def __init__(self, engine: Engine, games: GameService) -> None:
        self._engine = engine
        self._store = engine.store
        self._games = games
        self._uploads = Uploads()

    async def export(self, game_id: str, caller: Caller) -> Download:
        room = await self._engine.current(game_id)
        room.tokens.access(caller)
        require_finished(room.game)
        return Download(f"{room.game.ruleset.id}-{game_id}.json", self._chunks(game_id, room.game))

    async def import_(self, chunks: AsyncIterator[bytes], caller: Caller) -> Idempotent[Imported]:
        path = "/v1/imports"
        self._games.require_api_key(caller)
        await self._games.admit(path, caller)
        async with self._uploads.receive(chunks) as file:
            digest = await asyncio.to_thread(sha256, file.getvalue())
            idempotency = Idempotency(path, None, caller.idempotency_key, digest.hexdigest())
            game_id = idempotency.token_source(self._store.secret).game_id()
            game, replayed = await importer.import_game(self._engine, game_id, file, idempotency)
        shown = snapshot(game, None, game_id, self._store.now())
        return Idempotent(Imported(game_id, shown), replayed)

    async def fork(
        self, game_id: str, body: LazyBody[NewFork], caller: Caller, site_url: str
    ) -> Idempotent[Created]:
        path = f"/v1/games/{game_id}/forks"
        self._games.require_api_key(caller)
        game = (await self._engine.current(game_id)).game
        new = await body()
        idempotency = Idempotency(path, None, caller.idempotency_key, new)
        require_finished(game)
        require_reached(game, new.version, "version")
        await self._games.admit(path, caller)

        builder = ForkBuilder(game_id, game)
        async for page in self._engine.loader.pages(game_id, game, 0, new.version):
            builder.follow(page)
        first = await asyncio.to_thread(builder.fork, token_hex(16), new.bots, self._store.now())
        return await self._games.open_lobby(first, idempotency, caller, site_url)

    async def _chunks(self, game_id: str, game: Game) -> AsyncIterator[bytes]:
        yield export.beginning(game)
        async for page in self._engine.loader.pages(game_id, game, 0, game.version):
            yield export.lines(page)
        yield export.ENDING
