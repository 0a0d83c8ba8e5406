"""Games and steps as rows, and back."""

from hashlib import sha256

import msgspec

from api.live.access import TokenHashes
from api.live.attempt import Attempt
from db.rows import Charter, Head, Pack, StepRow
from domain.table.codec import FORMAT, Codec
from domain.table.game import Cause, Game, Step
from domain.table.settings import Settings

_encode = msgspec.json.Encoder().encode


def as_text(value: object) -> str:
    return _encode(value).decode()


def step_row(game_id: str, entry: Step, attempt: Attempt | None = None) -> StepRow:
    return StepRow(
        game_id,
        entry.version,
        FORMAT,
        entry.at,
        entry.now_ms,
        entry.cause,
        entry.seat,
        None if entry.action is None else as_text(entry.action),
        as_text(entry.events),
        attempt.key_hash if attempt else None,
        attempt.body_hash if attempt else None,
    )


def entry_of(row: StepRow, codec: Codec) -> Step:
    if row.format > FORMAT:
        raise ValueError(f"step {row.version} has format {row.format}, from a newer release")
    cause: Cause = row.cause  # type: ignore[assignment]
    action = None if row.action is None else codec.action(row.action)
    return Step(row.version, row.at, row.now_ms, cause, row.seat, action, codec.events(row.events))


def head_of(game: Game, tokens: TokenHashes, due: int | None) -> Head:
    seats = [occupant for occupant in game.seats if occupant]
    return Head(game.status, due, as_text(seats), as_text(tokens))


def tokens_of(head: Head) -> TokenHashes:
    return msgspec.json.decode(head.token_hashes, type=TokenHashes)


def charter_of(game_id: str, game: Game, created_at: int) -> tuple[Charter, Pack]:
    content, settings = as_text(game.terms.content), game.settings
    pack = Pack(sha256(content.encode()).hexdigest(), content)
    text = as_text(settings)
    return Charter(game_id, settings.ruleset, settings.listed, created_at, text, pack.hash), pack


def settings_of(text: str) -> Settings:
    return msgspec.json.decode(text, type=Settings)
