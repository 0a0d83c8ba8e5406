"""The games on offer."""

from typing import Annotated

from fastapi import APIRouter, Path, Response

from api.answers import Answer
from api.envelopes import RulesetList, RulesetSummary
from api.live.access import Denial, Denied
from api.openapi.operations import documented
from domain.packs import schema_of
from domain.registry import RULESETS
from domain.ruleset import AnyRuleset
from domain.table.terms import house_content

RulesetId = Annotated[str, Path(alias="id")]

router = APIRouter(tags=["rulesets"])


@router.get("/v1/rulesets", **documented("RulesetList"))
async def list_rulesets() -> Response:
    """The games that this server referees."""
    return Answer(RulesetList([RulesetSummary.of(each) for each in RULESETS.values()]))


@router.get("/v1/rulesets/{id}/content", **documented("Content"))
async def get_house_content(ruleset: RulesetId) -> Response:
    """The house content pack, in the form that `content` accepts."""
    return Answer(house_content(_known(ruleset)))


@router.get("/v1/rulesets/{id}/content/schema", **documented("ContentSchema"))
async def get_content_schema(ruleset: RulesetId) -> Response:
    """The JSON Schema of this ruleset's content packs, for an editor to check them against."""
    return Answer(schema_of(_known(ruleset)))


def _known(ruleset: str) -> AnyRuleset:
    if ruleset not in RULESETS:
        raise Denied(Denial.NO_SUCH_RULESET)
    return RULESETS[ruleset]
