"""Create, list and abort games."""

import asyncio
import hmac
import logging
from collections.abc import Iterator
from contextlib import nullcontext
from functools import partial
from secrets import token_hex

import msgspec

from api.errors import InvalidToken, RateLimited, TokenRequired
from api.live import mappers
from api.live.auth import Caller, TokenHashes
from api.live.engine import Decision, Engine
from api.live.idempotency import Idempotency, Idempotent
from api.live.room import Room
from api.schemas import Created, GameList, GameSummary, NewGame
from api.services.body import LazyBody
from api.services.limits import Limits, TooManyBotGames
from api.settings import ServerSettings
from db import queries
from db.rows import SummaryRow
from domain.registry import ruleset_named
from domain.table import lobby
from domain.table.game import Change, Game, Occupant, Status, blank
from domain.table.settings import Settings, check_metadata, check_settings
from domain.table.snapshot import snapshot, to_datetime
from domain.table.terms import resolve_terms

log = logging.getLogger("shortorder.api")


class GameService:
    def __init__(self, engine: Engine, limits: Limits, settings: ServerSettings) -> None:
        self._engine = engine
        self._store = engine.store
        self._limits = limits
        self._api_key = settings.api_key

    async def create(
        self, body: LazyBody[NewGame], caller: Caller, site_url: str
    ) -> Idempotent[Created]:
        path = "/v1/games"
        self.require_api_key(caller)
        await self.admit(path, caller)
        new = await body()
        # Checking a content pack takes long enough to hold up other games.
        game = await asyncio.to_thread(_blank_game, new) if new.content else _blank_game(new)
        idempotency = Idempotency(path, None, caller.idempotency_key, new)
        first = lobby.create(game, new.bots, self._store.now())
        return await self.open_lobby(first, idempotency, caller, site_url)

    async def abort(self, game_id: str, caller: Caller) -> None:
        room = await self._engine.current(game_id)
        # Skip the timers, so that a game whose timer keeps failing can still be called off.
        await self._engine.execute(room, partial(_abort, caller), fire_timers=False)

    async def search(
        self, ruleset: str | None, status: Status | None, cursor: str | None, limit: int
    ) -> GameList:
        if ruleset is not None:
            ruleset_named(ruleset)
        created_at, _, game_id = (cursor or "").partition("-")
        before = (int(created_at), game_id) if cursor else None
        rows = await self._store.read(queries.listed, ruleset, status, before, limit + 1)
        page = rows[:limit]
        next_cursor = f"{page[-1].created_at}-{page[-1].id}" if len(rows) > limit else None
        return GameList(list(_summaries(page)), next_cursor)

    def require_api_key(self, caller: Caller) -> None:
        if self._api_key is None:
            return
        if caller.api_key is None:
            raise TokenRequired("This server creates games for senders of `X-API-Key`.")
        if not hmac.compare_digest(caller.api_key, self._api_key.encode()):
            raise InvalidToken("That is not this server's API key.")

    async def admit(self, path: str, caller: Caller) -> None:
        """Count a new game against the caller's address. A retry creates none, so it passes."""
        try:
            self._limits.admit_game(caller.address)
        except RateLimited:
            if not await self._is_retry(Idempotency(path, None, caller.idempotency_key, None)):
                raise

    async def open_lobby(
        self, first: Change, idempotency: Idempotency, caller: Caller, site_url: str
    ) -> Idempotent[Created]:
        """Store a new game or fork, and issue its host's token and its invite code."""
        source = idempotency.token_source(self._store.secret)
        room = Room(source.game_id(), first.game, source.lobby_hashes(len(first.game.seats)))
        starts = first.game.started
        with self._limits.bot_game(caller.address, room) if starts else nullcontext(True) as quota:
            if not quota and not await self._is_retry(idempotency):
                raise TooManyBotGames
            change, replayed = await self._engine.create(room, first.step, idempotency)
        code, game = source.invite_code(), snapshot(change.game, None, room.id, change.step.at)
        url = invite_url(site_url, room.id, code)
        return Idempotent(Created(room.id, source.host_token(), code, url, game), replayed)

    async def _is_retry(self, idempotency: Idempotency) -> bool:
        if idempotency.key_hash is None:
            return False
        game_id = idempotency.token_source(self._store.secret).game_id()
        return await self._store.read(queries.game, game_id) is not None


def invite_url(site_url: str, game_id: str, invite_code: str) -> str:
    # Browsers do not send the fragment, so the code reaches no server's log.
    return f"{site_url}#game={game_id}&invite={invite_code}"


def _abort(caller: Caller, game: Game, tokens: TokenHashes, now: int) -> Decision:
    tokens.access(caller).require_host()
    return lobby.abort(game, now), tokens


def _blank_game(new: NewGame) -> Game:
    ruleset = ruleset_named(new.ruleset)
    check_metadata(new.metadata)
    unattended = len(new.bots) == new.players or new.clock.turn_seconds is not None
    terms = resolve_terms(ruleset, new.players, new.options, new.content, unattended=unattended)
    settings = Settings(
        ruleset=ruleset.id,
        players=terms.players,
        options=terms.options,
        clock=new.clock,
        seed=token_hex(16) if new.seed is None else new.seed,
        seeded=new.seed is not None,
        listed=new.listed,
        open=new.open,
        metadata=new.metadata,
    )
    check_settings(ruleset, settings)
    return blank(ruleset, settings, terms.content)


def _summaries(rows: list[SummaryRow]) -> Iterator[GameSummary]:
    for row in rows:
        try:
            yield _summary(row)
        except msgspec.DecodeError:
            log.exception("a corrupt game was left off the list", extra={"game_id": row.id})


def _summary(row: SummaryRow) -> GameSummary:
    settings = mappers.settings_from(row.settings)
    return GameSummary(
        id=row.id,
        ruleset=settings.ruleset,
        status=msgspec.convert(row.status, Status),
        players=settings.players,
        seats=msgspec.json.decode(row.seats, type=list[Occupant]),
        open=settings.open,
        options=settings.options,
        metadata=settings.metadata,
        created_at=to_datetime(row.created_at),
    )
