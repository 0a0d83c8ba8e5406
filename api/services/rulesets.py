"""Describe the games on offer. These need no caller and no database."""

from api.errors import NotFound
from api.schemas.rulesets import Content, ContentSchema, RulesetList, RulesetSummary
from domain.packs import schema_of
from domain.registry import RULESETS
from domain.ruleset import AnyRuleset
from domain.table.terms import house_content


def summaries() -> RulesetList:
    return RulesetList([RulesetSummary.of(each) for each in RULESETS.values()])


def house_pack(ruleset_id: str) -> Content:
    return Content(house_content(find(ruleset_id)))


def pack_schema(ruleset_id: str) -> ContentSchema:
    return ContentSchema(schema_of(find(ruleset_id)))


def find(ruleset_id: str) -> AnyRuleset:
    if ruleset_id not in RULESETS:
        raise NotFound("There is no such ruleset. /v1/rulesets lists them.")
    return RULESETS[ruleset_id]
