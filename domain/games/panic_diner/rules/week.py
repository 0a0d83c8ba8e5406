"""Seven days: the setup, the nights between them and the rating at the end."""

from typing import Annotated, Literal

from domain.games.panic_diner.events import (
    ChallengeRevealed,
    Ending,
    GameStep,
    StackRefilled,
    TokensSpread,
    VisitorDealt,
)
from domain.games.panic_diner.pieces import Token
from domain.games.panic_diner.pieces.layout import spots
from domain.games.panic_diner.rules import day, washer
from domain.games.panic_diner.state import DAYS, State
from domain.values import Result, doc

Rating = Literal["closed", "decent", "excellent"]

DECENT_AWARDS = 4
EXCELLENT_AWARDS = 6


class GameResult(Result, frozen=True):
    """How many days were won, and the rating for that. Both are null in a week cut short."""

    awards: Annotated[int | None, doc("The days won, of seven.")] = None
    rating: Annotated[Rating | None, doc("`closed` is a loss, and the others are wins.")] = None


def setup(step: GameStep) -> None:
    _spread_tokens(step)
    _brief(step)


def end_day(step: GameStep, ending: Ending) -> None:
    day.close(step, ending)
    if step.state.day == DAYS:
        step.finish(_result(step.state))
        return
    washer.unjam(step)
    _refill_stack(step)
    _brief(step)


def rating(awards: int) -> Rating:
    if awards >= EXCELLENT_AWARDS:
        return "excellent"
    return "decent" if awards >= DECENT_AWARDS else "closed"


def scores(state: State) -> tuple[int, ...]:
    """Every seat scores the team's awards."""
    return (sum(state.awards),) * len(state.players)


def _result(state: State) -> GameResult:
    awards = sum(state.awards)
    winners = tuple(range(len(state.players))) if awards >= DECENT_AWARDS else ()
    return GameResult("week_over", winners, scores(state), awards, rating(awards))


def _spread_tokens(step: GameStep) -> None:
    """Ids and spots go out in a fixed order to shuffled tokens, so they give nothing away."""
    state, rng = step.state, step.rng
    shuffled = rng.sample(list(state.table.values()), len(state.table))
    tokens, undersides = [], []
    for token_id, (x, y), boxed in zip(
        state.table, spots(len(shuffled), rng), shuffled, strict=True
    ):
        up, down = rng.sample((boxed.dish, state.unseen[boxed.id]), 2)
        tokens.append(Token(token_id, up, boxed.colour, x, y))
        undersides.append(down)
    step.emit(TokensSpread(tuple(tokens), tuple(undersides)))


def _refill_stack(step: GameStep) -> None:
    state = step.state
    if state.washed and len(state.stack) < len(state.players) + state.stars_a_day:
        step.emit(StackRefilled(state.washed))


def _brief(step: GameStep) -> None:
    step.emit(ChallengeRevealed(step.state.day + 1, step.rng.choice(step.state.challenge_stack)))
    for waiter in step.state.players:
        if waiter.card is None and step.state.stack:
            step.emit(VisitorDealt(waiter.seat, step.rng.choice(step.state.stack)))
