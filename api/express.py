"""A short cut for the action route, past FastAPI's routing and dependency solving.

They cost about a fifth of a move. The route stays in the router, which documents it and answers
its other methods.
"""

from starlette.requests import Request
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send


class Express:
    """For a route whose endpoint takes the request, then its path's parameters as they come."""

    def __init__(self, app: ASGIApp, route: Route) -> None:
        self._app = app
        self._route = route
        self._methods = route.methods or ()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        route = self._route
        path = scope.get("method") in self._methods and route.path_regex.fullmatch(scope["path"])
        if not path:
            await self._app(scope, receive, send)
            return
        scope["route"], scope["path_params"] = route, path.groupdict()
        response = await route.endpoint(Request(scope, receive), *path.groups())
        await response(scope, receive, send)
