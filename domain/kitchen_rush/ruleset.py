"""Kitchen Rush as the table sees it."""

from importlib.resources import files

from domain.kitchen_rush import play, words
from domain.kitchen_rush.actions import KitchenAction
from domain.kitchen_rush.bot import choose
from domain.kitchen_rush.content import Content, Defect, Lever, Measure, Rule
from domain.kitchen_rush.events import KitchenEvent
from domain.kitchen_rush.evolve import evolve
from domain.kitchen_rush.imagine import imagine
from domain.kitchen_rush.invariants import check
from domain.kitchen_rush.moments import campaign, setup, shift
from domain.kitchen_rush.options import VARIANTS, Options, resolve_options
from domain.kitchen_rush.packs import content_problems
from domain.kitchen_rush.refusals import No
from domain.kitchen_rush.state import State
from domain.kitchen_rush.view import KitchenView, view
from domain.ruleset import Ruleset, Tally, Types


def tally(state: State) -> Tally:
    """All but the first are of the last attempt played."""
    return Tally(
        {
            "scenarios_won": len(state.sheet.reputation),
            "shifts": state.shift,
            "guests": len(state.guests),
            "sundaes": sum(guest.sundae for guest in state.guests),
            "reputation": state.reputation,
            "coins": state.coins,
        }
    )


KITCHEN_RUSH: Ruleset[State, Options, Content, KitchenAction, KitchenEvent, KitchenView] = Ruleset(
    id="kitchen-rush",
    name="Kitchen Rush: Time for Dessert!",
    min_players=2,
    max_players=4,
    real_time=True,
    cooperative=True,
    types=Types(
        options=Options,
        content=Content,
        state=State,
        action=KitchenAction,
        event=KitchenEvent,
        shown_event=KitchenEvent,
        view=KitchenView,
        refusal=No,
        result=campaign.KitchenResult,
        enums={
            "Defect": Defect,
            "Lever": Lever,
            "Measure": Measure,
            "Rule": Rule,
            "Fault": words.Fault,
            "Flavour": words.Flavour,
            "Food": words.Food,
            "Ingredient": words.Ingredient,
            "InvestmentId": words.InvestmentId,
            "Kind": words.Kind,
            "Level": words.Level,
            "Loss": words.Loss,
            "Mode": words.Mode,
            "Permanent": words.Permanent,
            "Phase": words.Phase,
            "ShortTerm": words.ShortTerm,
            "Size": words.Size,
            "Spice": words.Spice,
            "Station": words.Station,
            "Store": words.Store,
            "Storeroom": words.Storeroom,
        },
    ),
    house_pack=files("domain.kitchen_rush") / "house.json",
    variants=VARIANTS,
    content_problems=content_problems,
    resolve_options=resolve_options,
    opening=setup.opening,
    setup=setup.begin,
    waiting_for=shift.waiting_for,
    candidates=play.candidates,
    refusal=play.refusal,
    perform=play.perform,
    evolve=evolve,
    view=view,
    reveal=lambda event, viewer: event,
    imagine=imagine,
    scores=campaign.scores,
    check=check,
    tally=tally,
    standard_bot=choose,
    is_running=shift.is_running,
    next_timer=shift.next_timer,
    on_timer=shift.on_timer,
)
