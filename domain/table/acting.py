"""Judging a seat's action: the game's status, the version expected, whose turn, the rule."""

from domain.errors import Invalid, Problem, Refused
from domain.table import limits
from domain.table.actions import Pause, Resign, Resume, Say
from domain.table.draft import Draft
from domain.table.events import GamePaused, GameResumed, Said, SeatResigned
from domain.table.game import Change, Game
from domain.table.legality import move_refusal
from domain.table.moves import move
from domain.table.refusals import TableRefusal
from domain.values import Action


def act(
    game: Game, seat: int, action: Action, at: int, expected_version: int | None = None
) -> Change:
    """Raises `Refused`. The caller has already fired the timers that were due by `at`."""
    if expected_version is not None:
        require_reached(game, expected_version, "expected_version")
    if game.status == "finished":
        raise Refused(TableRefusal.GAME_OVER)
    if game.status == "lobby" and not isinstance(action, Say):
        raise Refused(TableRefusal.GAME_NOT_STARTED)
    if (occupant := game.seats[seat]) and occupant.resigned:
        raise Refused(TableRefusal.FORBIDDEN)
    if expected_version is not None and expected_version < game.last_change:
        raise Refused(TableRefusal.VERSION_CONFLICT)
    if isinstance(action, Say):
        return _say(Draft(game, at), seat, action)
    if isinstance(action, Resign | Pause | Resume):
        draft = Draft(game, at)
        if isinstance(action, Resign):
            resign(draft, seat)
        else:
            _set_paused(draft, seat, isinstance(action, Pause))
        return draft.seal("table", seat, action)
    if refusal := move_refusal(game, seat, action):
        raise Refused(refusal)
    return move(game, seat, action, at)


def require_reached(game: Game, version: int, path: str) -> None:
    if version > game.version:
        raise Invalid(Problem(path, f"is in the future; the game is at version {game.version}"))


def resign(draft: Draft, seat: int) -> None:
    draft.note(SeatResigned(seat))
    standing = [each for each in draft.game.seats if each and not each.resigned]
    if len(standing) == 1 and not draft.game.ruleset.cooperative:
        draft.cut_short("last_standing", winners=(standing[0].seat,))
    elif all(each.bot for each in standing):
        draft.cut_short("abandoned")


def _say(draft: Draft, seat: int, action: Say) -> Change:
    if draft.game.sayings[seat] >= limits.MAX_SAYINGS_A_SEAT:
        raise Refused(TableRefusal.CHAT_LIMIT)
    draft.note(Said(seat, action.text, action.sung))
    if draft.game.in_play:
        draft.game.ruleset.on_say(draft, seat, action.sung)
    return draft.seal("chat" if len(draft.events) == 1 else "table", seat, action)


def _set_paused(draft: Draft, seat: int, paused: bool) -> None:
    game = draft.game
    if not game.ruleset.cooperative:
        raise Refused(TableRefusal.NOT_COOPERATIVE)
    if game.clock.paused == paused:
        raise Refused(TableRefusal.GAME_PAUSED if paused else TableRefusal.GAME_NOT_PAUSED)
    if paused and game.pauses[seat] >= limits.MAX_PAUSES_A_SEAT:
        raise Refused(TableRefusal.PAUSE_LIMIT)
    draft.note(GamePaused(seat) if paused else GameResumed(seat))
