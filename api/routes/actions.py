"""The action route, which every move takes.

It is a plain Starlette route, since FastAPI's dependency solving would add a fifth to a move's
cost. Dependencies therefore do not guard it; like every use case, `play.act` guards itself.
"""

from functools import partial

from fastapi import Depends, Request
from fastapi.routing import APIRoute
from starlette.routing import Route

from api.deps import GameId, get_caller, get_services, read_json
from api.openapi.operations import documented
from api.responses import Answer
from api.schemas.play import Acted
from domain.table.refusals import TableRefusal

_PATH = "/v1/games/{id}/actions"
_REFUSALS = (
    TableRefusal.NOT_YOUR_TURN,
    TableRefusal.ILLEGAL_ACTION,
    TableRefusal.VERSION_CONFLICT,
    TableRefusal.GAME_NOT_STARTED,
    TableRefusal.GAME_OVER,
    TableRefusal.GAME_PAUSED,
    TableRefusal.GAME_NOT_PAUSED,
    TableRefusal.NOT_COOPERATIVE,
    TableRefusal.CHAT_DISABLED,
    TableRefusal.CHAT_LIMIT,
    TableRefusal.PAUSE_LIMIT,
    TableRefusal.SEAT_AWAY,
    TableRefusal.SEAT_NOT_AWAY,
    TableRefusal.RETURN_LIMIT,
)


async def act(request: Request) -> Answer[Acted]:
    """Take one of `legal_actions`, or a table action such as `say`. A 200 is durable."""
    request.scope["route"] = route  # For the access log. FastAPI sets this for its own routes.
    services, caller = await get_services(request), await get_caller(request)
    acted = await services.play.act(request.path_params["id"], partial(read_json, request), caller)
    request.app.state.metrics.actions.inc(not acted.replayed)
    return Answer(acted)


route = Route(_PATH, act, methods=["POST"])


def _game_id(id: GameId) -> None: ...


openapi_route = APIRoute(
    _PATH,
    act,
    methods=["POST"],
    tags=["play"],
    dependencies=[Depends(_game_id)],
    **documented(who="seat", body="NewAction", refusals=_REFUSALS, judged_by_rules=True),
)
"""Describes the route in the OpenAPI document. It serves no requests."""
