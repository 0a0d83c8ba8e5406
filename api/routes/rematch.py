"""The same table again.

The new game's id follows from the old one's, and a seat's new tokens from its old token. All who
ask, through whichever server and however often, therefore come to one game and one seat.
"""

from contextlib import suppress
from secrets import token_hex

from fastapi import APIRouter, Request, Response

from api.answers import Answer
from api.asking import GameId, address_of, attempt_of, body_of, credentials_of, service_of
from api.envelopes import NewRematch, Rematched
from api.live.access import Denied, TokenHashes, token_hash
from api.live.attempt import Attempt, KeyReused
from api.live.hall import Hall, Outcome
from api.live.room import Room
from api.openapi.operations import documented
from api.routes.games import invite_url
from db import records
from domain.errors import Refused
from domain.table import lobby
from domain.table.game import Change, Game
from domain.table.refusals import TableRefusal
from domain.table.snapshot import snapshot
from domain.table.time.scheduler import next_due
from domain.validation import parse_json, read

_REFUSALS = (
    TableRefusal.GAME_NOT_FINISHED,
    TableRefusal.SEAT_TAKEN,
    TableRefusal.GAME_FULL,
    TableRefusal.GAME_OVER,
)

router = APIRouter(tags=["records"])


@router.post(
    "/v1/games/{id}/rematch",
    **documented(
        "Rematched",
        status=201,
        body="NewRematch",
        who="seat",
        refusals=_REFUSALS,
        errors=["rate_limited"],
    ),
)
async def rematch_game(request: Request, game_id: GameId) -> Response:
    """Take the same seat in a new game on the same terms. The first to ask is its host."""
    service, credentials = service_of(request), credentials_of(request)
    hall, secret = service.hall, service.store.secret
    old = await hall.current(game_id)
    seat = old.tokens.identify(credentials).acting_seat()
    asked = read(parse_json(await body_of(request) or b"{}"), NewRematch)
    attempt = attempt_of(request, credentials, asked)
    lobby.require_finished(old.game)
    if old.rematch_id is None:
        service.limits.admit_game(address_of(request))

    new_id = Attempt(secret, "rematch", game_id, None).game_id()
    own = Attempt(secret, "rematch seat", credentials.token_hash, None)
    game, replayed = await _Place(hall, old.game, seat, own, attempt).take(new_id)
    if old.rematch_id is None:
        await service.store.write(records.name_rematch, game_id, new_id)
        old.rematch_id = new_id

    is_host = (await hall.rooms.get(new_id)).tokens.host_token == token_hash(own.host_token())
    code = own.invite_code()
    host = (own.host_token(), code, invite_url(request, new_id, code)) if is_host else ()
    shown = snapshot(game, seat, new_id, game.at)
    return Answer(Rematched(seat, *own.seat_tokens(), shown, *host), 201, replayed=replayed)


class _Place:
    """One seat's way into the rematch."""

    def __init__(self, hall: Hall, old: Game, seat: int, own: Attempt, attempt: Attempt) -> None:
        self._hall = hall
        self._old = old
        self._seat = seat
        self._own = own
        self._hashes = own.seat_tokens().hashes
        self._attempt = attempt

    async def take(self, game_id: str) -> tuple[Game, bool]:
        """The game with the seat taken, and whether this request is a repeat."""
        try:
            room = await self._hall.current(game_id)
        except Denied:
            with suppress(KeyReused):  # Another seat has just opened it.
                return (await self._open(game_id))[1:]
            room = await self._hall.current(game_id)
        try:
            return (await self._join(room))[1:]
        except Refused:
            if room.tokens.seats[self._seat] != self._hashes:
                raise
            return room.game, False

    async def _open(self, game_id: str) -> Outcome:
        first = lobby.rematch(self._old, token_hex(16), self._seat, self._hall.store.now())
        host_token, code = token_hash(self._own.host_token()), token_hash(self._own.invite_code())
        nobody = TokenHashes(host_token, code, (None,) * len(first.game.seats))
        tokens = nobody.with_seat(self._seat, self._hashes)
        room = Room(game_id, first.game, tokens, next_due(first.game))
        return await self._hall.found(room, first.step, self._attempt)

    async def _join(self, room: Room) -> Outcome:
        name = occupant.name if (occupant := self._old.seats[self._seat]) else None

        def decide(now: int) -> tuple[Change, TokenHashes]:
            change = lobby.join(room.game, self._seat, name, None, now)
            return change, room.tokens.with_seat(self._seat, self._hashes)

        return await self._hall.write(room, decide, self._attempt)
