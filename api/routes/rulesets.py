"""The games on offer, and their content packs."""

from functools import partial

from fastapi import APIRouter, Request

from api.deps import Caller, Services, read_json
from api.openapi.operations import documented
from api.responses import Answer, LargeAnswer
from api.schemas.rulesets import Content, ContentSchema, RulesetList
from api.services import rulesets

router = APIRouter(prefix="/v1", tags=["rulesets"])


@router.get("/rulesets", **documented())
async def list_rulesets() -> Answer[RulesetList]:
    """The games that this server referees."""
    return Answer(rulesets.summaries())


@router.get("/rulesets/{id}/content", **documented())
async def get_house_content(id: str) -> Answer[Content]:
    """The house content pack, in the form that `content` accepts."""
    return LargeAnswer(rulesets.house_pack(id))


@router.get("/rulesets/{id}/content/schema", **documented())
async def get_content_schema(id: str) -> Answer[ContentSchema]:
    """The JSON Schema of this ruleset's content packs, for an editor to check them against."""
    return LargeAnswer(rulesets.pack_schema(id))


@router.post(
    "/rulesets/{id}/content/check",
    **documented(who="creator", body="Content", errors=["rate_limited"]),
)
async def check_content(
    id: str, request: Request, caller: Caller, services: Services
) -> Answer[Content]:
    """Read a pack from a file's bytes, and answer with it cleanly spelt. Nothing is stored."""
    return LargeAnswer(await services.games.check_content(id, partial(read_json, request), caller))
