"""Acting: the path of every move."""

from functools import cache
from typing import Any

import msgspec
from fastapi import APIRouter, Request, Response

from api.answers import Answer
from api.asking import GameId, attempt_of, body_of, credentials_of, service_of
from api.envelopes import Acted, NewAction
from api.live.access import TokenHashes
from api.openapi.operations import documented
from domain.ruleset import AnyRuleset
from domain.table import commands
from domain.table.codec import codec_of
from domain.table.game import Change
from domain.table.refusals import TableRefusal
from domain.table.snapshot import shown_events
from domain.validation import parse_json, read
from domain.values import Action, T

_REFUSALS = (
    TableRefusal.NOT_YOUR_TURN,
    TableRefusal.ILLEGAL_ACTION,
    TableRefusal.VERSION_CONFLICT,
    TableRefusal.GAME_NOT_STARTED,
    TableRefusal.GAME_OVER,
    TableRefusal.GAME_PAUSED,
    TableRefusal.GAME_NOT_PAUSED,
    TableRefusal.NOT_COOPERATIVE,
    TableRefusal.CHAT_LIMIT,
    TableRefusal.PAUSE_LIMIT,
)

router = APIRouter(tags=["play"])


@router.post(
    "/v1/games/{id}/actions",
    **documented("Acted", body="NewAction", who="seat", refusals=_REFUSALS, judged_by_rules=True),
)
async def act(request: Request, game_id: GameId) -> Response:
    """Take one of `legal_actions`, or `say`, `resign`, `pause` or `resume`. A 200 is durable."""
    hall, credentials = service_of(request).hall, credentials_of(request)
    room = await hall.rooms.get(game_id)
    seat = (await hall.identify(room, credentials)).acting_seat()
    asked = _read_action(await body_of(request), _decoder(room.game.ruleset))

    def decide(now: int) -> tuple[Change, TokenHashes]:
        room.tokens.identify(credentials)
        return commands.act(room.game, seat, asked.action, now, asked.expected_version), room.tokens

    entry, game, replayed = await hall.write(room, decide, attempt_of(request, credentials, asked))
    hall.metrics.actions.inc(not replayed)
    seen = room.showing.snapshot(game, seat, max(entry.at, hall.store.now()), None)
    return Answer(Acted(entry.version, shown_events(game, entry, seat), seen), replayed=replayed)


def _read_action(body: bytes, decoder: msgspec.json.Decoder[T]) -> T:
    # The quick decoder would let NUL through, and cannot say all that is wrong.
    if b"\\u0000" not in body:
        try:
            return decoder.decode(body)
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
            pass
    asked: T = read(parse_json(body), decoder.type)
    return asked


@cache
def _decoder(ruleset: AnyRuleset) -> msgspec.json.Decoder[NewAction[Action]]:
    envelope: Any = NewAction
    return msgspec.json.Decoder(envelope[codec_of(ruleset).action_type])
