"""Create, list and abort games."""

from typing import Annotated

from fastapi import APIRouter, Query

from api.deps import Body, Caller, GameId, Services, SiteUrl
from api.openapi.operations import documented
from api.responses import Answer, NewGameAnswer, NoContent
from api.schemas import Created, GameList, NewGame
from domain.table.game import Status
from domain.table.refusals import TableRefusal

_CURSOR = r"^([0-9]{1,15}-[a-z2-7]{26})?$"

router = APIRouter(prefix="/v1", tags=["games"])


@router.post("/games", status_code=201, **documented(who="creator"))
async def create_game(
    body: Body[NewGame], caller: Caller, site_url: SiteUrl, services: Services
) -> Answer[Created]:
    """Open a lobby. Play starts in the step that fills its last seat."""
    return NewGameAnswer(await services.games.create(body, caller, site_url))


@router.get("/games", **documented())
async def list_games(
    services: Services,
    ruleset: str | None = None,
    status: Status | None = None,
    cursor: Annotated[
        str | None, Query(pattern=_CURSOR, description="The last page's `next_cursor`.")
    ] = None,
    limit: Annotated[int, Query(ge=1, le=200)] = 50,
) -> Answer[GameList]:
    """Listed games, newest first."""
    return Answer(await services.games.search(ruleset, status, cursor, limit))


@router.delete(
    "/games/{id}", status_code=204, **documented(who="host", refusals=[TableRefusal.GAME_OVER])
)
async def abort_game(id: GameId, caller: Caller, services: Services) -> NoContent:
    """The host ends an unfinished game, with the reason `aborted`. Its log stays."""
    await services.games.abort(id, caller)
    return NoContent()
