"""HTTP routes. Each reads its request, calls one service and returns the result."""

from fastapi.routing import APIRoute

from api.routes import (
    absence,
    actions,
    erasure,
    games,
    health,
    notifications,
    players,
    records,
    rulesets,
    seats,
    standings,
    state,
    stream,
)

ROUTERS = [
    module.router
    for module in (
        state,
        stream,
        notifications,
        seats,
        games,
        players,
        absence,
        standings,
        records,
        erasure,
        rulesets,
        health,
    )
]
"""In the order that they are tried, which is the busiest first."""

API_ROUTES = [
    actions.openapi_route,
    *(route for router in ROUTERS for route in router.routes if isinstance(route, APIRoute)),
]
"""Every route that the OpenAPI document describes."""
