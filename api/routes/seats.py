"""Taking a seat, leaving one, and giving one new tokens."""

from typing import Annotated

from fastapi import APIRouter, Path, Request, Response

from api.answers import Answer
from api.asking import GameId, address_of, attempt_of, body_of, credentials_of, service_of
from api.envelopes import NewSeat, NewTokens, Seated
from api.live.access import HOST, Caller, Denial, Denied, TokenHashes, token_hash
from api.live.attempt import SeatTokens
from api.live.hall import Outcome
from api.live.room import Room
from api.openapi.operations import documented
from domain.errors import Refused
from domain.table import lobby
from domain.table.game import Change, Step
from domain.table.refusals import TableRefusal
from domain.table.snapshot import snapshot
from domain.validation import parse_json, read

SeatNumber = Annotated[int, Path(description="The seat's number, from 0.")]

_NO_SEAT = (TableRefusal.GAME_FULL, TableRefusal.SEAT_TAKEN, TableRefusal.GAME_OVER)
_NO_HANDOVER = (
    TableRefusal.SEAT_EMPTY,
    TableRefusal.NOT_COOPERATIVE,
    TableRefusal.RESEATING_LIMIT,
    TableRefusal.GAME_OVER,
)

router = APIRouter(tags=["seats"])


@router.post(
    "/v1/games/{id}/seats",
    **documented(
        "Seated",
        status=201,
        body="NewSeat",
        who="guest",
        refusals=_NO_SEAT,
        errors=["rate_limited"],
    ),
)
async def join_game(request: Request, game_id: GameId) -> Response:
    """Take the lowest free seat, or the one asked for. The host may seat a bot."""
    service, credentials = service_of(request), credentials_of(request)
    room = await service.hall.rooms.get(game_id)
    caller = await service.hall.identify(room, credentials)
    asked = read(parse_json(await body_of(request) or b"{}"), NewSeat)
    _require_invitation(room, caller, asked)
    attempt = attempt_of(request, credentials, asked)
    tokens = None if asked.bot else attempt.seat_tokens()

    def decide(now: int) -> tuple[Change, TokenHashes]:
        change = lobby.join(room.game, asked.seat, asked.name, asked.bot, now)
        _admit_bots(request, room, change)
        hashes = tokens.hashes if tokens else None
        return change, room.tokens.with_seat(_seat_of(change.step), hashes)

    with service.hall.timers.expecting(game_id):
        return _seated(room, await service.hall.write(room, decide, attempt), tokens)


@router.delete(
    "/v1/games/{id}/seats/{seat}",
    **documented(
        None, status=204, who="seat_or_host", refusals=_NO_HANDOVER, errors=["rate_limited"]
    ),
)
async def leave_game(request: Request, game_id: GameId, seat: SeatNumber) -> Response:
    """Free a seat in the lobby, or give one in a co-operative game to a bot. Its tokens die."""
    hall, credentials = service_of(request).hall, credentials_of(request)
    room = await hall.rooms.get(game_id)

    def decide(now: int) -> tuple[Change, TokenHashes]:
        caller = room.tokens.identify(credentials)
        caller.require_host_or(seat)
        _require_seat(room, seat)
        if caller.viewer in room.game.resigned:
            raise Refused(TableRefusal.FORBIDDEN)
        change = lobby.leave(room.game, seat, now)
        _admit_bots(request, room, change)
        return change, room.tokens.with_seat(seat, None)

    with hall.timers.expecting(game_id):
        await hall.write(room, decide)
    return Response(status_code=204)


@router.post(
    "/v1/games/{id}/seats/{seat}/tokens",
    **documented("Seated", status=201, body="NewTokens", who="host", refusals=_NO_HANDOVER),
)
async def reissue_tokens(request: Request, game_id: GameId, seat: SeatNumber) -> Response:
    """The host of a co-operative game replaces a lost device, or takes a seat back from a bot."""
    hall, credentials = service_of(request).hall, credentials_of(request)
    room = await hall.rooms.get(game_id)
    (await hall.identify(room, credentials)).require_host()
    _require_seat(room, seat)
    asked = read(parse_json(await body_of(request) or b"{}"), NewTokens)
    attempt = attempt_of(request, credentials, asked)
    tokens = attempt.seat_tokens()

    def decide(now: int) -> tuple[Change, TokenHashes]:
        change = lobby.hand_to_person(room.game, seat, asked.name, now)
        return change, room.tokens.with_seat(seat, tokens.hashes)

    return _seated(room, await hall.write(room, decide, attempt), tokens)


def _require_invitation(room: Room, caller: Caller, asked: NewSeat) -> None:
    if asked.bot:
        caller.require_host()
    elif asked.invite_code is not None:
        if token_hash(asked.invite_code) != room.tokens.invite_code:
            raise Denied(Denial.NOT_INVITED)
    elif not (room.game.settings.open or caller == HOST):
        raise Denied(Denial.NOT_INVITED)


def _admit_bots(request: Request, room: Room, change: Change) -> None:
    """A step that leaves a game to bots alone counts against the address that asks for it."""
    if change.game.seats != room.game.seats and all(x and x.bot for x in change.game.seats):
        service, address = service_of(request), address_of(request)
        service.limits.admit_bot_game(service.hall.timers.bot_games_of(address))
        service.hall.timers.count_in(room.id, address)
        room.creator = address


def _require_seat(room: Room, seat: int) -> None:
    if seat not in range(len(room.game.seats)):
        raise Denied(Denial.NO_SUCH_SEAT)


def _seat_of(entry: Step) -> int:
    assert entry.seat is not None
    return entry.seat


def _seated(room: Room, outcome: Outcome, tokens: SeatTokens | None) -> Response:
    seat = _seat_of(outcome.step)
    # The host who seats a bot sees no more than a spectator.
    game = snapshot(outcome.game, seat if tokens else None, room.id, outcome.step.at)
    token, watch_token = tokens or (None, None)
    return Answer(Seated(seat, token, watch_token, game), 201, replayed=outcome.replayed)
