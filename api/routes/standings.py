"""Standings."""

from typing import Annotated

from fastapi import APIRouter, Query

from api.deps import Caller, Services
from api.openapi.operations import documented
from api.responses import Answer
from api.schemas.standings import StandingList

router = APIRouter(prefix="/v1", tags=["players"])


@router.get("/standings", **documented(who="anyone_or_player"))
async def list_standings(
    caller: Caller,
    services: Services,
    ruleset: Annotated[str, Query(description="Each ruleset has its own ratings.")],
    league: Annotated[
        str | None,
        Query(
            pattern=r"^[^\x00]*$", description="A league's are for its players and the operator."
        ),
    ] = None,
    cursor: Annotated[str | None, Query(description="The last page's `next_cursor`.")] = None,
    limit: Annotated[int, Query(ge=1, le=200, description="The most to return.")] = 50,
) -> Answer[StandingList]:
    """The players who have finished a rated game, best first."""
    return Answer(await services.standings.page(ruleset, league, cursor, limit, caller))
