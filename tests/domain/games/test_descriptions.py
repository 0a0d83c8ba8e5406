"""Every field that a client sees has a description, which the OpenAPI document repeats."""

import msgspec
import pytest

from domain.registry import RULESETS


@pytest.mark.parametrize("ruleset", RULESETS)
def test_every_field_is_described(ruleset):
    types = RULESETS[ruleset].types
    shown = types.view, types.action, types.shown_event, types.options, types.result, types.content
    _, classes = msgspec.json.schema_components(shown)
    undescribed = [
        f"{name}.{field}"
        for name, schema in classes.items()
        for field, details in schema.get("properties", {}).items()
        if field != "type" and not details.get("description")
    ]
    assert undescribed == []
