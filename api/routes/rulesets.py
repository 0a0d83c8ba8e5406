"""The games on offer."""

from typing import Annotated

from fastapi import APIRouter, Path, Response

from api.answers import Answer
from api.envelopes import RulesetList, RulesetSummary
from api.live.access import Denial, Denied
from api.openapi.operations import documented
from domain.registry import RULESETS
from domain.table.bots import BOTS
from domain.table.terms import house_content

router = APIRouter(tags=["rulesets"])


@router.get("/v1/rulesets", **documented("RulesetList"))
async def list_rulesets() -> Response:
    """The games that this server referees."""
    summaries = [
        RulesetSummary(x.id, x.name, x.min_players, x.max_players, x.real_time, x.cooperative, BOTS)
        for x in RULESETS.values()
    ]
    return Answer(RulesetList(summaries))


@router.get("/v1/rulesets/{id}/content", **documented("Content"))
async def get_house_content(ruleset: Annotated[str, Path(alias="id")]) -> Response:
    """The house content pack, in the form that `content` accepts."""
    if ruleset not in RULESETS:
        raise Denied(Denial.NO_SUCH_RULESET)
    return Answer(house_content(RULESETS[ruleset]))
