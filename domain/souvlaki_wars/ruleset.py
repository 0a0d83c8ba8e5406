"""Souvlaki Wars, as the table knows it."""

from importlib.resources import files

from domain.ruleset import Ruleset, Tally, Types
from domain.souvlaki_wars import rounds
from domain.souvlaki_wars.actions import GameAction
from domain.souvlaki_wars.bot.standard import choose
from domain.souvlaki_wars.cards import Deck, EffectId, Food
from domain.souvlaki_wars.content import (
    MAX_PLAYERS,
    MIN_PLAYERS,
    Content,
    content_problems,
    resolve_options,
)
from domain.souvlaki_wars.events import GameEvent, ShownEvent
from domain.souvlaki_wars.evolve import evolve
from domain.souvlaki_wars.imagine import imagine
from domain.souvlaki_wars.invariants import check
from domain.souvlaki_wars.options import Options
from domain.souvlaki_wars.refusals import No
from domain.souvlaki_wars.state import Phase, State, opening
from domain.souvlaki_wars.victory import scores
from domain.souvlaki_wars.view import View, reveal, view


def tally(state: State) -> Tally:
    return Tally({"rounds": state.round}, tuple(player.owner or "" for player in state.players))


SOUVLAKI_WARS: Ruleset[State, Options, Content, GameAction, GameEvent, View] = Ruleset(
    id="souvlaki-wars",
    name="Souvlaki Wars",
    min_players=MIN_PLAYERS,
    max_players=MAX_PLAYERS,
    real_time=False,
    cooperative=False,
    types=Types(
        options=Options,
        content=Content,
        state=State,
        action=GameAction,
        event=GameEvent,
        shown_event=ShownEvent,
        view=View,
        refusal=No,
        enums={
            "Deck": Deck,
            "EffectId": EffectId,
            "Food": Food,
            "Phase": Phase,
        },
    ),
    house_pack=files("domain.souvlaki_wars") / "house.json",
    variants={"full": Options(), "first_game": Options(events=False)},
    content_problems=content_problems,
    resolve_options=resolve_options,
    opening=opening,
    setup=rounds.setup,
    waiting_for=rounds.waiting_for,
    candidates=rounds.candidates,
    refusal=rounds.refusal,
    perform=rounds.perform,
    evolve=evolve,
    view=view,
    reveal=reveal,
    imagine=imagine,
    scores=scores,
    check=check,
    tally=tally,
    standard_bot=choose,
)
