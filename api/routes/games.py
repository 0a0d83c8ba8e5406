"""Creating a game, and calling one off."""

import asyncio
from secrets import token_hex

from fastapi import APIRouter, Request, Response

from api.answers import Answer
from api.asking import (
    GameId,
    address_of,
    attempt_of,
    body_of,
    credentials_of,
    require_api_key,
    service_of,
    sparing_repeats,
)
from api.envelopes import Created, NewGame
from api.live.access import Credentials, TokenHashes, token_hash
from api.live.attempt import Attempt
from api.live.room import Room
from api.openapi.operations import documented
from domain.registry import ruleset_named
from domain.table import lobby
from domain.table.game import Change, Game, blank
from domain.table.refusals import TableRefusal
from domain.table.settings import Settings, check_metadata
from domain.table.snapshot import snapshot
from domain.table.terms import resolve_terms
from domain.table.time.scheduler import next_due
from domain.validation import parse_json, read

_READ_IN_PLACE_BYTES = 2048

router = APIRouter(tags=["games"])


@router.post("/v1/games", **documented("Created", status=201, body="NewGame", who="creator"))
async def create_game(request: Request) -> Response:
    """Open a lobby. Play starts in the step that fills its last seat."""
    require_api_key(request)
    body = await body_of(request)
    service = service_of(request)
    async with sparing_repeats(request):
        service.limits.admit_game(address_of(request))
    # Checking a content pack takes long enough to hold up other games.
    small = len(body) <= _READ_IN_PLACE_BYTES
    asked, game = _agree(body) if small else await asyncio.to_thread(_agree, body)
    attempt = attempt_of(request, Credentials(), asked)
    return await open_lobby(request, lobby.create(game, asked.bots, service.store.now()), attempt)


@router.delete(
    "/v1/games/{id}", **documented(None, status=204, who="host", refusals=[TableRefusal.GAME_OVER])
)
async def abort_game(request: Request, game_id: GameId) -> Response:
    """The host ends an unfinished game, with the reason `aborted`. Its log stays."""
    hall, credentials = service_of(request).hall, credentials_of(request)
    room = await hall.current(game_id)

    def decide(now: int) -> tuple[Change, TokenHashes]:
        room.tokens.identify(credentials).require_host()
        return lobby.abort(room.game, now), room.tokens

    # A game whose timer keeps failing can still be called off.
    await hall.write(room, decide, timers=False)
    return Response(status_code=204)


async def open_lobby(request: Request, first: Change, attempt: Attempt) -> Response:
    service, address = service_of(request), address_of(request)
    if first.game.started:
        async with sparing_repeats(request):
            service.limits.admit_bot_game(service.hall.timers.bot_games_of(address))
    game_id, host_token, code = attempt.game_id(), attempt.host_token(), attempt.invite_code()
    tokens = TokenHashes(token_hash(host_token), token_hash(code), (None,) * len(first.game.seats))
    room = Room(game_id, first.game, tokens, next_due(first.game))
    room.creator = address
    request.scope["created_id"] = game_id
    with service.hall.timers.expecting(game_id):
        if first.game.started:
            service.hall.timers.count_in(game_id, address)
        outcome = await service.hall.found(room, first.step, attempt)
    game = snapshot(outcome.game, None, game_id, outcome.step.at)
    created = Created(game_id, host_token, code, invite_url(request, game_id, code), game)
    answer = Answer(created, 201, replayed=outcome.replayed)
    answer.headers["location"] = game_path(request, game_id)
    return answer


def game_path(request: Request, game_id: str) -> str:
    return f"{request.scope.get('root_path', '')}/v1/games/{game_id}"


def invite_url(request: Request, game_id: str, invite_code: str) -> str:
    # In the fragment, which browsers send to no server and so to no log.
    return f"{request.base_url}#game={game_id}&invite={invite_code}"


def _agree(body: bytes) -> tuple[NewGame, Game]:
    asked = read(parse_json(body), NewGame)
    ruleset = ruleset_named(asked.ruleset)
    check_metadata(asked.metadata)
    unattended = len(asked.bots) == asked.players or asked.clock.turn_seconds is not None
    terms = resolve_terms(
        ruleset, asked.players, asked.options, asked.content, unattended=unattended
    )
    settings = Settings(
        ruleset=ruleset.id,
        players=terms.players,
        options=terms.options,
        clock=asked.clock,
        seed=token_hex(16) if asked.seed is None else asked.seed,
        seeded=asked.seed is not None,
        listed=asked.listed,
        open=asked.open,
        metadata=asked.metadata,
    )
    return asked, blank(ruleset, settings, terms.content)
