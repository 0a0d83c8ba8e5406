"""A legal play action, and what it does to pace and to the stepped clock."""

from domain.table.actions import Wait
from domain.table.draft import Draft
from domain.table.events import PaceCleared, SeatBusy, SeatRested, SeatsWoken
from domain.table.game import Change, Game
from domain.values import Action


def move(game: Game, seat: int, action: Action, at: int) -> Change:
    """The step of an action that is known to be legal."""
    draft = Draft(game, at)
    perform(draft, seat, action)
    return draft.seal_play("move", seat, action)


def perform(draft: Draft, seat: int, action: Action) -> None:
    game = draft.game
    if not game.ruleset.real_time:
        game.ruleset.perform(draft, seat, action)
        return
    if isinstance(action, Wait):
        draft.note(SeatRested(seat))
    else:
        was_running = _running(draft)
        game.ruleset.perform(draft, seat, action)
        paced = was_running if game.stepped else game.bot_in(seat) is not None
        if paced and _running(draft):
            draft.note(SeatBusy(seat, draft.now + game.settings.clock.pace_ms))
        _stir(draft, was_running)
    pass_time(draft)


def ring(draft: Draft) -> None:
    """Fire the rules' timer, which is due at the draft's time."""
    was_running = _running(draft)
    draft.game.ruleset.on_timer(draft)
    _stir(draft, was_running)


def pass_time(draft: Draft) -> None:
    """Under the stepped clock, jump ahead until some seat can act.

    Timers on the way fire within this step, so a client never meets a game that waits for nobody.
    """
    if not draft.game.stepped:
        return
    ruleset = draft.game.ruleset
    while not draft.over:
        timer = ruleset.next_timer(draft.state)
        if timer is not None and timer <= draft.now:
            ring(draft)
        elif timer is None or _somebody_is_free(draft):
            return
        else:
            comes_free = (time for time in draft.game.pace.busy_until if time > draft.now)
            draft.move_time(min((timer, *comes_free)))


def _somebody_is_free(draft: Draft) -> bool:
    seats = draft.game.ruleset.waiting_for(draft.state)
    return draft.game.pace.free_seat(draft.now, seats) is not None


def _stir(draft: Draft, was_running: bool) -> None:
    if draft.over:
        return
    if was_running and not _running(draft):
        draft.note(PaceCleared())
    elif not draft.game.stepped and any(draft.game.pace.resting):
        draft.note(SeatsWoken())


def _running(draft: Draft) -> bool:
    return not draft.over and draft.game.ruleset.is_running(draft.state)
