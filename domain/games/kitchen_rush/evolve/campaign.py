"""Applying the events of the set-up and the campaign."""

from msgspec.structs import replace

from domain.games.kitchen_rush.events import campaign as e
from domain.games.kitchen_rush.evolve.edits import account, delivered, earned, with_chef
from domain.games.kitchen_rush.pieces import HOLDS, Loss, Permanent
from domain.games.kitchen_rush.rules import effects
from domain.games.kitchen_rush.rules.dishes import without
from domain.games.kitchen_rush.rules.goals import goal
from domain.games.kitchen_rush.rules.setup import layout
from domain.games.kitchen_rush.rules.stacks import named
from domain.games.kitchen_rush.state import Chef, DiningTable, State


def evolve(state: State, event: e.CampaignEvent) -> State:
    sheet = state.sheet
    match event:
        case e.KitchenSetUp():
            return _laid_out(state, event)
        case e.StoreFilled(store, food):
            return delivered(state, store, food)
        case e.StockPaid(_, store, coins):
            return replace(earned(state, -coins), unstocked=without(state.unstocked, (store,)))
        case e.TrainingDealt(seat, card):
            training = named(state.content.training_cards, card)
            return with_chef(state, seat, replace(state.chefs[seat], training=training))
        case e.ShortTermInvestmentMade(_, short_term, coins, reputation):
            made = (*state.short_term, short_term)
            return replace(earned(state, -coins, reputation), short_term=made)
        case e.SeatReady(seat):
            return replace(state, ready=tuple(sorted((*state.ready, seat))))
        case e.ScenarioWon(_, coins, reputation):
            sheet = replace(sheet, coins=coins, reputation=(*sheet.reputation, reputation))
            noted = replace(account(state), outcome="goal_reached")
            return replace(state, sheet=sheet, last_shift=noted)
        case e.ScenarioLost(_, reason):
            return _lost(state, reason)
        case e.GrantReceived(scenario, coins):
            sheet = replace(sheet, coins=sheet.coins + coins, grants=(*sheet.grants, scenario))
            return replace(earned(state, coins), sheet=sheet)
        case e.InvestingOpened(investments):
            return replace(state, phase="investing", ready=(), investments_left=investments)
        case e.PermanentInvestmentMade(_, permanent, coins):
            return _invested(earned(state, -coins), permanent, coins)
        case e.KitchenClosed():
            return replace(state, phase="finished")


def _lost(state: State, reason: Loss) -> State:
    noted = replace(account(state), outcome=reason, targets=goal(state).targets)
    if reason == "salary_unpaid":
        due = effects.salaries(state)
        noted = replace(noted, salaries=due, shortfall=due - state.coins)
    return replace(state, last_shift=noted)


def _invested(state: State, investment: Permanent, coins: int) -> State:
    sheet = replace(state.sheet, investments=(*state.sheet.investments, investment))
    state = replace(state, sheet=sheet, investments_left=state.investments_left - 1)
    if state.phase == "investing":
        return replace(state, sheet=replace(sheet, coins=sheet.coins - coins))
    # What the office sells is there for the next shift.
    hourglasses = tuple(replace(glass, on_strike=False) for glass in layout(state).hourglasses)
    return replace(state, spaces=layout(state).spaces, hourglasses=hourglasses)


def _laid_out(state: State, event: e.KitchenSetUp) -> State:
    return State(
        players=state.players,
        options=state.options,
        content=state.content,
        sheet=state.sheet,
        last_shift=state.last_shift,
        number=event.scenario,
        attempt=event.attempt,
        coins=event.coins,
        unstocked=event.unstocked,
        spaces=event.spaces,
        hourglasses=event.hourglasses,
        chefs=(Chef(),) * state.players,
        tables=(DiningTable(),) * event.tables,
        deck=event.deck,
        stores={s: {food: 0 for food in HOLDS[s] if food in event.supply} for s in event.stores},
        supply=event.supply,
        clean=event.clean,
        dirty=event.dirty,
    )
