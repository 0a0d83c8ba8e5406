import json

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


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_pack_file_is_checked_from_its_bytes(api, encoding):
    path = "/v1/rulesets/souvlaki-wars/content"
    pack = ok(api.get(path))
    pack["owners"][0]["name"] = "Café Ωμέγα"
    text = json.dumps(pack, indent=1, ensure_ascii=False)
    assert ok(api.post(f"{path}/check", content=text.encode(encoding))) == pack

    answer = api.post(f"{path}/check", content=text.replace("{", "{\n\n,", 1).encode(encoding))
    assert refused(answer) == (422, "invalid_request")
    assert "line 3" in answer.json()["errors"][0]["message"]

    answer = api.post(f"{path}/check", json=pack | {"owners": []})
    assert [error["path"] for error in answer.json()["errors"]] == ["owners"]
