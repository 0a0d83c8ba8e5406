"""The built-in bots. Each sees its seat's view and nothing more."""

from collections.abc import Sequence
from random import Random
from typing import Literal, get_args

from domain.dice import dice
from domain.ruleset import AnyRuleset
from domain.table.actions import WAIT
from domain.table.game import Game
from domain.table.legality import moves
from domain.values import Action

BotName = Literal["random", "standard"]
BOTS: tuple[BotName, ...] = get_args(BotName)


def bot_dice(game: Game, seat: int) -> Random:
    return dice(game.settings.seed, f"bot {seat}", game.play_steps)


def choose(game: Game, seat: int, bot: str, now: int) -> Action:
    """A built-in bot's move for a seat that is on turn."""
    legal, rng = moves(game, seat), bot_dice(game, seat)
    if bot == "random":
        return rng.choice(legal)
    return standard_choice(game.ruleset, game.ruleset.view(game.state, seat, now), legal, rng)


def standard_choice(
    ruleset: AnyRuleset, view: object, legal: Sequence[Action], rng: Random
) -> Action:
    options = legal[:-1] if legal[-1] == WAIT else legal
    choice: Action | None = ruleset.standard_bot(view, options, rng) if options else None
    return WAIT if choice is None else choice
