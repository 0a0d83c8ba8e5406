"""Schema names. test_compatibility.py holds the document to the released ones."""

import json
from dataclasses import replace

import pytest
from msgspec import defstruct

from api.openapi.names import NameClash
from api.openapi.ruleset_schemas import write_ruleset_schemas
from api.openapi.schemas import Writer
from domain.registry import RULESETS
from domain.values import Value
from tests.support.compatibility import breaking_changes

SOUVLAKI = RULESETS["souvlaki-wars"]


def written(*rulesets):
    writer = Writer()
    write_ruleset_schemas(writer, rulesets)
    return writer


def struct(name, *parts):
    fields = [(f"part_{n}", part) for n, part in enumerate(parts)]
    return defstruct(name, fields, bases=(Value,), frozen=True)


def with_view(*parts):
    return replace(SOUVLAKI, types=replace(SOUVLAKI.types, view=struct("View", *parts)))


def test_moving_every_class_to_another_module_changes_no_schema(monkeypatch):
    before = written(*RULESETS.values())
    for cls in before.names:
        if isinstance(cls, type):
            monkeypatch.setattr(cls, "__module__", "somewhere.else")
    assert written(*RULESETS.values()).components == before.components


@pytest.mark.parametrize("name", ["Customer", "Food", "Snapshot", "Move", "Options", "Export"])
def test_a_new_class_cannot_take_a_released_name(name):
    with pytest.raises(NameClash, match=f"both be called SouvlakiWars{name} "):
        written(with_view(struct(name)))


def test_two_new_classes_of_one_name_are_both_named_in_the_error():
    hot, cold = struct("Sauce", int), struct("Sauce", str)
    hot.__module__, cold.__module__ = "grill", "fridge"
    with pytest.raises(NameClash, match=r"grill\.Sauce.*fridge\.Sauce.*SouvlakiWarsSauce.*Rename"):
        written(with_view(hot, cold))


def test_two_classes_that_swap_names_are_reported_as_a_break(document):
    text = json.dumps(document)
    for old, new in (("Occupant", "Spare"), ("Origin", "Occupant"), ("Spare", "Origin")):
        text = text.replace(f'{old}"', f'{new}"')
    assert breaking_changes(document, json.loads(text))
