"""Seat the same people at a new game.

The new game's id is derived from the old one's, and a seat's new tokens from its old token. So
everyone who asks, on any server and however often, gets the same game and the same seat.
"""

from contextlib import suppress
from secrets import token_hex

from api.errors import KeyReused, NoSuchGame
from api.live.auth import Caller, TokenHashes, token_hash
from api.live.engine import Decision, Engine
from api.live.idempotency import Idempotency, Idempotent
from api.live.room import Room
from api.live.tokens import TokenSource
from api.schemas import NewRematch, Rematched
from api.services.body import LazyBody
from api.services.games import invite_url
from api.services.limits import Limits
from db import commands
from domain.errors import Refused
from domain.table import lobby
from domain.table.game import Game
from domain.table.snapshot import snapshot


class RematchService:
    def __init__(self, engine: Engine, limits: Limits) -> None:
        self._engine = engine
        self._store = engine.store
        self._limits = limits

    async def join(
        self, game_id: str, body: LazyBody[NewRematch], caller: Caller, site_url: str
    ) -> Idempotent[Rematched]:
        old = await self._engine.current(game_id)
        seat = old.tokens.access(caller).require_seat()
        path = f"/v1/games/{game_id}/rematch"
        idempotency = Idempotency(path, caller.token_hash, caller.idempotency_key, await body())
        lobby.require_finished(old.game)
        if old.rematch_id is None:
            self._limits.admit_game(caller.address)

        new_id = self._source(f"rematch\n{game_id}").game_id()
        room = await self._find(new_id)
        source = self._token_source(caller, seat, room)
        game, replayed = await self._sit(new_id, room, old.game, seat, source, idempotency)
        if old.rematch_id is None:
            await self._store.write(commands.set_rematch, game_id, new_id)
            old.rematch_id = new_id

        host: tuple[str, ...] = ()
        tokens = (await self._engine.cache.get(new_id)).tokens
        if tokens.host_token == token_hash(source.host_token()):
            code = source.invite_code()
            host = (source.host_token(), code, invite_url(site_url, new_id, code))
        shown = snapshot(game, seat, new_id, game.at)
        return Idempotent(Rematched(seat, *source.seat_tokens(), shown, *host), replayed)

    async def _find(self, game_id: str) -> Room | None:
        with suppress(NoSuchGame):
            return await self._engine.current(game_id)
        return None

    def _token_source(self, caller: Caller, seat: int, room: Room | None) -> TokenSource:
        # Release 0.1.0 derived them from the token's stored hash. A seat that has those keeps them.
        from_hash = self._source(f"rematch seat\n{caller.token_hash}")
        if room and room.tokens.seats[seat] == from_hash.seat_tokens().hashes:
            return from_hash
        return self._source(f"rematch seat token\n{caller.token}")

    def _source(self, scope: str) -> TokenSource:
        return TokenSource(self._store.secret, scope.encode())

    async def _sit(
        self,
        game_id: str,
        room: Room | None,
        old: Game,
        seat: int,
        source: TokenSource,
        idempotency: Idempotency,
    ) -> Idempotent[Game]:
        """Open the rematch with this seat taken, or take the seat in it."""
        hashes = source.seat_tokens().hashes
        if room is None:
            first = lobby.rematch(old, token_hex(16), seat, self._store.now())
            tokens = source.lobby_hashes(len(old.seats)).with_seat(seat, hashes)
            with suppress(KeyReused):  # Another seat has just opened it.
                new = Room(game_id, first.game, tokens)
                change, replayed = await self._engine.create(new, first.step, idempotency)
                return Idempotent(change.game, replayed)
            room = await self._engine.current(game_id)
        name = occupant.name if (occupant := old.seats[seat]) else None

        def join(game: Game, tokens: TokenHashes, now: int) -> Decision:
            return lobby.join(game, seat, name, None, now), tokens.with_seat(seat, hashes)

        try:
            change, replayed = await self._engine.execute(room, join, idempotency)
        except Refused:
            if room.tokens.seats[seat] != hashes:
                raise
            return Idempotent(room.game)
        return Idempotent(change.game, replayed)
