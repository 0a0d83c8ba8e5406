import pytest
from jsonschema import Draft202012Validator

from domain.registry import RULESETS
from tests.support.api import ok, refused


@pytest.mark.parametrize("ruleset", RULESETS)
def test_the_served_pack_fits_the_served_schema(api, ruleset):
    schema = ok(api.get(f"/v1/rulesets/{ruleset}/content/schema"))
    pack = ok(api.get(f"/v1/rulesets/{ruleset}/content"))
    assert schema["title"].startswith(RULESETS[ruleset].name)
    assert list(Draft202012Validator(schema).iter_errors(pack)) == []


def test_an_unknown_ruleset_has_no_schema(api):
    assert refused(api.get("/v1/rulesets/chess/content/schema")) == (404, "not_found")
