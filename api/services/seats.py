"""Take a seat, leave one, and reissue a seat's tokens."""

from contextlib import nullcontext

from api.errors import Forbidden, NotFound
from api.live.auth import HOST, Access, Caller, TokenHashes, token_hash
from api.live.engine import Decision, Engine
from api.live.idempotency import Idempotency, Idempotent
from api.live.room import Room
from api.live.tokens import SeatTokens
from api.schemas import NewSeat, NewTokens, Seated
from api.services.body import LazyBody
from api.services.limits import Limits, TooManyBotGames, has_only_bots
from domain.errors import Refused
from domain.table import lobby
from domain.table.game import Change, Game
from domain.table.refusals import TableRefusal
from domain.table.snapshot import snapshot


class SeatService:
    def __init__(self, engine: Engine, limits: Limits) -> None:
        self._engine = engine
        self._limits = limits

    async def join(
        self, game_id: str, body: LazyBody[NewSeat], caller: Caller
    ) -> Idempotent[Seated]:
        room = await self._engine.cache.get(game_id)
        access = await self._engine.access(room, caller)
        new = await body()
        _require_invitation(room, access, new)
        path = f"/v1/games/{game_id}/seats"
        idempotency = Idempotency(path, caller.token_hash, caller.idempotency_key, new)
        issued = None if new.bot else self._seat_tokens(idempotency)

        def join(game: Game, tokens: TokenHashes, now: int) -> Decision:
            change = lobby.join(game, new.seat, new.name, new.bot, now)
            _check_bot_quota(game, change, quota)
            return change, tokens.with_seat(_seat_of(change), issued.hashes if issued else None)

        with self._limits.bot_game(caller.address, room) if new.bot else nullcontext(True) as quota:
            return _seated(room, await self._engine.execute(room, join, idempotency), issued)

    async def leave(self, game_id: str, seat: int, caller: Caller) -> None:
        room = await self._engine.cache.get(game_id)

        def leave(game: Game, tokens: TokenHashes, now: int) -> Decision:
            access = tokens.access(caller)
            access.require_host_or(seat)
            _require_seat_exists(game, seat)
            if access.viewer in game.resigned:
                raise Refused(TableRefusal.FORBIDDEN)
            change = lobby.leave(game, seat, now)
            _check_bot_quota(game, change, quota)
            return change, tokens.with_seat(seat, None)

        with self._limits.bot_game(caller.address, room) as quota:
            await self._engine.execute(room, leave)

    async def reissue_tokens(
        self, game_id: str, seat: int, body: LazyBody[NewTokens], caller: Caller
    ) -> Idempotent[Seated]:
        room = await self._engine.cache.get(game_id)
        (await self._engine.access(room, caller)).require_host()
        _require_seat_exists(room.game, seat)
        new = await body()
        path = f"/v1/games/{game_id}/seats/{seat}/tokens"
        idempotency = Idempotency(path, caller.token_hash, caller.idempotency_key, new)
        issued = self._seat_tokens(idempotency)

        def hand_over(game: Game, tokens: TokenHashes, now: int) -> Decision:
            change = lobby.hand_to_person(game, seat, new.name, now)
            return change, tokens.with_seat(seat, issued.hashes)

        return _seated(room, await self._engine.execute(room, hand_over, idempotency), issued)

    def _seat_tokens(self, idempotency: Idempotency) -> SeatTokens:
        return idempotency.token_source(self._engine.store.secret).seat_tokens()


def _require_invitation(room: Room, access: Access, new: NewSeat) -> None:
    if new.bot:
        access.require_host()
        return
    if new.invite_code is None:
        invited = room.game.settings.open or access == HOST
    else:
        invited = token_hash(new.invite_code) == room.tokens.invite_code
    if not invited:
        raise Forbidden("Send this game's `invite_code`.")


def _check_bot_quota(before: Game, change: Change, has_quota: bool) -> None:
    if not has_quota and has_only_bots(change.game) and not has_only_bots(before):
        raise TooManyBotGames


def _require_seat_exists(game: Game, seat: int) -> None:
    if seat not in range(len(game.seats)):
        raise NotFound("The game has no seat with that number.")


def _seat_of(change: Change) -> int:
    assert change.step.seat is not None
    return change.step.seat


def _seated(
    room: Room, result: Idempotent[Change], issued: SeatTokens | None
) -> Idempotent[Seated]:
    change, replayed = result
    seat = _seat_of(change)
    # The host who seats a bot sees no more than a spectator.
    game = snapshot(change.game, seat if issued else None, room.id, change.step.at)
    token, watch_token = issued or (None, None)
    return Idempotent(Seated(seat, token, watch_token, game), replayed)
