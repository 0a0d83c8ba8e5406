import json
from pathlib import Path
from random import Random

import pytest
from jsonschema import Draft202012Validator
from msgspec.structs import replace

from domain import packs
from domain.errors import Invalid
from domain.registry import RULESETS
from domain.table.terms import house_content, read_content
from tests.support.length import length
from tests.support.mutation import mutated
from tests.support.records import bots_play

SCHEMAS = Path(__file__).parents[2] / "docs" / "schemas"

pytestmark = pytest.mark.parametrize("ruleset", RULESETS.values(), ids=RULESETS)


def house_pack(ruleset):
    return json.loads(ruleset.house_pack.read_bytes())


def as_typed(value, key=None):
    """With every word capitalised and every number a decimal, as a spreadsheet leaves them."""
    if isinstance(value, dict):
        return {name.title(): as_typed(item, name) for name, item in value.items()}
    if isinstance(value, list):
        return [as_typed(item, key) for item in value]
    if isinstance(value, str) and key not in ("name", "text", "title", "id"):
        return value.replace("_", " ").title()
    return float(value) if type(value) is int else value


def test_the_published_schema_is_current(ruleset):
    published = json.loads((SCHEMAS / f"{ruleset.id}.json").read_bytes())
    cure = f"shortorder schema {ruleset.id} > docs/schemas/{ruleset.id}.json"
    assert published == json.loads(json.dumps(packs.schema_of(ruleset))), cure


def test_the_schema_takes_the_house_pack_and_no_stray_field(ruleset):
    validator = Draft202012Validator(packs.schema_of(ruleset))
    assert validator.is_valid(house_pack(ruleset) | {"$schema": "schema.json"})
    assert not validator.is_valid(house_pack(ruleset) | {"remarks": ""})


def test_a_pack_may_name_its_schema_for_an_editor(ruleset):
    pack = {"$schema": "schema.json"} | house_pack(ruleset)
    assert read_content(ruleset, pack) == house_content(ruleset)


def test_a_pack_as_people_type_it_is_recognised_and_reads_as_a_clean_one(ruleset):
    pack = as_typed(house_pack(ruleset))
    assert packs.ruleset_of(pack) is ruleset
    assert read_content(ruleset, pack) == house_content(ruleset)


@pytest.mark.long
def test_a_mutated_pack_is_refused_with_a_path_or_plays_to_the_end(ruleset):
    house, rng, played = house_pack(ruleset), Random(1), 0
    quickest = {"max_rounds": 4, "max_attempts": 1}
    while played < length(4, 300):
        pack = mutated(mutated(house, rng), rng)
        options = rng.choice(list(ruleset.variants.values()))
        options = replace(options, **{k: v for k, v in quickest.items() if hasattr(options, k)})
        bot = rng.choice(["random", "standard"])
        try:
            changes = bots_play(ruleset, seed=played, bot=bot, options=options, pack=pack)
        except Invalid as invalid:
            paths = [problem.path for problem in invalid.problems]
        else:
            game, paths, played = changes[-1].game, [], played + 1
            assert game.result.reason != "step_limit"
            assert list(ruleset.check(game.state, game.terms)) == []
        assert all(path.startswith("content.") for path in paths)
