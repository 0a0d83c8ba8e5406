"""Convert games and steps to rows, and back."""

from hashlib import sha256

import msgspec

from api.live.auth import TokenHashes
from api.live.idempotency import Idempotency
from db.rows import GameHead, GameRow, PackRow, StepRow
from domain.table.codec import FORMAT, Codec
from domain.table.game import Cause, Game, Step
from domain.table.settings import Settings

_encode = msgspec.json.Encoder().encode


def to_json(value: object) -> str:
    return _encode(value).decode()


def step_row(game_id: str, step: Step, idempotency: Idempotency | None = None) -> StepRow:
    return StepRow(
        game_id,
        step.version,
        FORMAT,
        step.at,
        step.now_ms,
        step.cause,
        step.seat,
        None if step.action is None else to_json(step.action),
        to_json(step.events),
        idempotency.key_hash if idempotency else None,
        idempotency.body_hash if idempotency else None,
    )


def step_from(row: StepRow, codec: Codec) -> Step:
    if row.format > FORMAT:
        raise ValueError(f"step {row.version} has format {row.format}, from a newer release")
    cause: Cause = row.cause  # type: ignore[assignment]
    action = None if row.action is None else codec.action(row.action)
    return Step(row.version, row.at, row.now_ms, cause, row.seat, action, codec.events(row.events))


def game_head(game: Game, tokens: TokenHashes, due: int | None) -> GameHead:
    seats = [occupant for occupant in game.seats if occupant]
    return GameHead(game.status, due, to_json(seats), to_json(tokens))


def tokens_from(head: GameHead) -> TokenHashes:
    return msgspec.json.decode(head.token_hashes, type=TokenHashes)


def game_rows(game_id: str, game: Game, created_at: int) -> tuple[GameRow, PackRow]:
    content, settings = to_json(game.terms.content), game.settings
    pack = PackRow(sha256(content.encode()).hexdigest(), content)
    text = to_json(settings)
    return GameRow(game_id, settings.ruleset, settings.listed, created_at, text, pack.hash), pack


def settings_from(text: str) -> Settings:
    return msgspec.json.decode(text, type=Settings)
