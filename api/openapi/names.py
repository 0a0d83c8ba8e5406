"""Schema names, which generated clients use as class names and a release therefore fixes.

A name is the ruleset's prefix, the class's name, and `Action` or `Event` where that applies. The
module that holds a class plays no part, so classes can move freely.
"""

from typing import Any, get_args, get_origin

from domain.ruleset import AnyRuleset
from domain.table.actions import TableAction
from domain.table.bots import BotName
from domain.table.events import GameEnded, PlainTableEvent
from domain.table.game import Cause, Status
from domain.values import Action, Event, Forfeit, Result

SHARED_TYPES = {
    *get_args(TableAction),
    *get_args(PlainTableEvent),
    GameEnded[Result],
    Result,
    Forfeit,
}
"""These appear among every ruleset's own types, and take no prefix."""

_SHARED_ENUMS = {"BotName": BotName, "Status": Status}


class NameClash(Exception):
    def __init__(self, name: str, first: object, second: object) -> None:
        super().__init__(
            f"{first} and {second} would both be called {name} in the OpenAPI document. "
            "Rename the newer one: a released name must keep its meaning."
        )


def pascal_case(words: str) -> str:
    return "".join(word.capitalize() for word in words.replace("-", "_").split("_"))


def prefix_of(ruleset: AnyRuleset | None) -> str:
    return pascal_case(ruleset.id) if ruleset else ""


def class_name(cls: Any, ruleset: AnyRuleset | None) -> str:
    plain = get_origin(cls) or cls
    family = next((x.__name__ for x in (Action, Event) if issubclass(plain, x)), "")
    return f"{prefix_of(ruleset)}{plain.__name__}{family}"


def enum_name(words: list[Any], ruleset: AnyRuleset | None) -> str | None:
    """Return the name declared for a `Literal` of these words, or None to write it inline."""
    own = {"Cause": Cause, **ruleset.types.enums} if ruleset else {}
    declared = {prefix_of(ruleset) + name: x for name, x in own.items()} | _SHARED_ENUMS
    return next((name for name, x in declared.items() if set(get_args(x)) == set(words)), None)
