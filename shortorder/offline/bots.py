"""Bots by name, as the command line takes them: a built-in one, or `module:callable`."""

import sys
import traceback
from importlib import import_module
from operator import attrgetter
from pathlib import Path
from random import Random

from domain.ruleset import AnyRuleset
from domain.table.bots import BOTS, standard_choice
from domain.table.codec import codec_of
from domain.validation import not_one_of, read
from shortorder.offline.border import as_json
from shortorder.shapes import Action, Bot, View


class BotFailed(Exception):
    """A user's bot cannot be loaded, or raised, or chose badly. The message is all they need."""


def built_in(name: str, ruleset: AnyRuleset) -> Bot:
    """A built-in bot that takes and gives JSON-shaped values."""
    move_type = codec_of(ruleset).move_type

    def choose(view: View, legal_actions: list[Action], rng: Random) -> Action:
        if name == "random":
            return rng.choice(legal_actions)
        seen = read(view, ruleset.types.view)
        legal = [read(action, move_type) for action in legal_actions]
        action: Action = as_json(standard_choice(ruleset, seen, legal, rng))
        return action

    return choose


def load(name: str) -> Bot:
    """The user's `module:callable`, which raises nothing but `BotFailed`."""
    bot = _find(name)

    def choose(view: View, legal_actions: list[Action], rng: Random) -> Action:
        try:
            action = bot(view, legal_actions, rng)
        except Exception as error:
            raise BotFailed(f"{name} raised an exception:\n{_their_traceback(error)}") from None
        if not isinstance(action, dict):
            raise BotFailed(f"{name} returned {action!r}, not one of legal_actions")
        return action

    return choose


def _find(name: str) -> Bot:
    module, _, attribute = name.partition(":")
    if not (module and attribute):
        raise BotFailed(f"{not_one_of(name, BOTS, 'bot')} (name your own as module:callable)")
    if module.endswith(".py") or "/" in module:
        dotted = module.removesuffix(".py").strip("./").replace("/", ".")
        raise BotFailed(f"name a module, not a file: {dotted}:{attribute}")
    # First, as for a script, so that the bot's own `db` or `api` wins over the server's.
    if (here := str(Path.cwd())) not in sys.path[:1]:
        sys.path.insert(0, here)
    try:
        home = import_module(module)
    except Exception as error:
        if isinstance(error, ModuleNotFoundError) and f"{module}.".startswith(f"{error.name}."):
            raise BotFailed(f"no module {module} is in {here} or installed") from None
        raise BotFailed(f"importing {module} failed:\n{_their_traceback(error)}") from None
    try:
        bot: Bot = attrgetter(attribute)(home)
    except AttributeError:
        raise BotFailed(f"{module} has nothing named {attribute}") from None
    if not callable(bot):
        raise BotFailed(f"{name} is not callable")
    return bot


def _their_traceback(error: Exception) -> str:
    """Without the frames of ours, and of the import system, that led to their code."""
    report = traceback.TracebackException.from_exception(error)
    report.stack[:] = [frame for frame in report.stack[1:] if "importlib" not in frame.filename]
    return "".join(report.format()).rstrip()
