"""The one place that builds the application."""

import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from importlib.metadata import version
from typing import cast

from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from fastapi_offline import FastAPIOffline
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Match, Route

from api.cors import Cors
from api.edge import Edge
from api.express import Express
from api.pages import add_pages
from api.routes import (
    actions,
    document,
    forks,
    games,
    listing,
    operating,
    reading,
    records,
    rematch,
    rulesets,
    seats,
    stream,
)
from api.service import Service
from api.settings import ServerSettings

# Routes are tried in order, so the busiest come first.
_ROUTERS = (
    *(actions, reading, stream, seats, games, listing),
    *(records, forks, rematch, rulesets, operating, document),
)
ROUTES = [route for module in _ROUTERS for route in module.router.routes]


def create_app(settings: ServerSettings, wall_clock: Callable[[], float] = time.time) -> FastAPI:
    """For a database that has been migrated."""
    service = Service(settings, wall_clock)

    @asynccontextmanager
    async def lifespan(_app: FastAPI) -> AsyncIterator[None]:
        await service.start()
        try:
            yield
        finally:
            await service.stop()

    app = FastAPIOffline(
        title="Short Order",
        version=version("shortorder"),
        redoc_url=None,
        swagger_ui_parameters=document.SWAGGER_UI,
        redirect_slashes=False,
        lifespan=lifespan,
        # Its spans would hold `?watch_token=`, and it looks for a provider at every request.
        telemetry={"tracing": False, "metrics": False, "logs": False},
        exception_handlers={HTTPException: _leave_to_edge, RequestValidationError: _leave_to_edge},
    )
    app.state.service = service
    app.router.routes[:0] = ROUTES
    add_pages(app)
    [action_route] = actions.router.routes
    app.add_middleware(Express, route=cast(Route, action_route))
    app.add_middleware(Edge, metrics=service.metrics, access_log=settings.access_log)
    app.add_middleware(Cors, origins=settings.cors_origins)
    return app


async def _leave_to_edge(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException) and error.status_code == 405:
        # The router names only the methods of the first route with this path.
        routes = (x for x in request.app.routes if x.matches(request.scope)[0] is Match.PARTIAL)
        if methods := {method for route in routes for method in route.methods}:
            error.headers = {"allow": ", ".join(sorted(methods))}
    raise error
