"""What types are called in the document, and so in generated clients."""

import sys
from collections.abc import Iterator
from typing import Any, Literal, get_args, get_origin

from domain.ruleset import AnyRuleset
from domain.values import Action, Event

_SHARED_MODULES = ("api.", "domain.table.", "domain.errors", "domain.values")


def pascal_case(words: str) -> str:
    return "".join(word.capitalize() for word in words.replace("-", "_").split("_"))


def prefix_of(ruleset: AnyRuleset) -> str:
    return pascal_case(ruleset.id)


def class_names(cls: Any, prefix: str) -> Iterator[str]:
    """The best name, then one for a class whose best is taken."""
    plain = get_origin(cls) or cls
    family = next((x.__name__ for x in (Action, Event) if issubclass(plain, x)), "")
    if all(each.__module__.startswith(_SHARED_MODULES) for each in (plain, *get_args(cls))):
        prefix = ""
    yield f"{prefix}{plain.__name__}{family}"
    yield f"{prefix}{pascal_case(plain.__module__.rpartition('.')[2])}{plain.__name__}{family}"


def literal_name(words: tuple[Any, ...], used_by: type, prefix: str) -> str | None:
    """The alias, such as `Food`, that the code has for a `Literal` of these words."""
    package = ".".join(used_by.__module__.split(".")[:2])
    for module in sorted(name for name in list(sys.modules) if name.startswith(package)):
        for name, value in vars(sys.modules[module]).items():
            if get_origin(value) is Literal and set(get_args(value)) == set(words):
                return name if module.startswith(_SHARED_MODULES) else f"{prefix}{name}"
    return None
