"""Panic Diner, as the table sees it."""

from importlib.resources import files

from domain.panic_diner import bot, box, challenges, play, playable, week
from domain.panic_diner.actions import DinerAction
from domain.panic_diner.content import Content
from domain.panic_diner.events import DinerEvent, Ending, ShownEvent
from domain.panic_diner.evolve import evolve
from domain.panic_diner.imagine import imagine
from domain.panic_diner.invariants import check
from domain.panic_diner.options import Options
from domain.panic_diner.pieces import Course
from domain.panic_diner.refusals import DinerRefusal
from domain.panic_diner.state import Blunder, Phase, State
from domain.panic_diner.view import DinerView, reveal, view
from domain.ruleset import Ruleset, Types

PANIC_DINER: Ruleset[State, Options, Content, DinerAction, DinerEvent, DinerView] = Ruleset(
    id="panic-diner",
    name="Panic Diner",
    min_players=playable.MIN_PLAYERS,
    max_players=playable.MAX_PLAYERS,
    real_time=True,
    cooperative=True,
    types=Types(
        options=Options,
        content=Content,
        state=State,
        action=DinerAction,
        event=DinerEvent,
        shown_event=ShownEvent,
        view=DinerView,
        refusal=DinerRefusal,
        result=week.WeekResult,
        enums={
            "Blunder": Blunder,
            "Course": Course,
            "Ending": Ending,
            "Phase": Phase,
            "Rating": week.Rating,
        },
    ),
    house_pack=files("domain.panic_diner") / "house.json",
    variants={"standard": Options(), "harder": Options(level=4)},
    content_problems=playable.content_problems,
    resolve_options=playable.resolve_options,
    opening=box.opening,
    setup=week.setup,
    waiting_for=play.waiting_for,
    candidates=play.candidates,
    refusal=play.refusal,
    perform=play.perform,
    evolve=evolve,
    view=view,
    reveal=reveal,
    imagine=imagine,
    scores=week.scores,
    check=check,
    tally=week.tally,
    standard_bot=bot.standard,
    is_running=play.is_running,
    next_timer=play.next_timer,
    on_timer=week.run_out_of_time,
    on_say=challenges.overhear,
)
