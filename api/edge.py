"""What surrounds every request: its id, its errors and its line in the access log.

Plain ASGI, because `@app.middleware("http")` doubles the cost of a move.
"""

import logging
import time
from collections.abc import Awaitable
from itertools import count
from secrets import token_hex

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from api.logs import current_request
from api.metrics import Metrics
from api.problems import problem_for

log = logging.getLogger("shortorder.access")


class Edge:
    def __init__(self, app: ASGIApp, metrics: Metrics, access_log: bool) -> None:
        self._app = app
        self._metrics = metrics
        self._access_log = access_log
        self._process = token_hex(4)
        self._requests = count(1)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        request_id = scope["request_id"] = f"{self._process}-{next(self._requests)}"
        current_request.set(scope)
        began, status = time.perf_counter(), 0

        def send_with_id(message: Message) -> Awaitable[None]:
            nonlocal status
            if not status:
                status = message["status"]
                message["headers"] = [*message["headers"], (b"x-request-id", request_id.encode())]
            return send(message)

        try:
            await self._app(scope, receive, send_with_id)
        except Exception as error:
            problem = problem_for(error)
            self._metrics.refusals.labels(problem.code).inc()
            if not status:
                await problem(scope, receive, send_with_id)
        if self._access_log:
            # The route's template, since the query may hold a watch token.
            route = getattr(scope.get("route"), "path", None)
            ms = round((time.perf_counter() - began) * 1000, 1)
            fields = {"method": scope["method"], "route": route, "status": status, "ms": ms}
            log.info("request", extra=fields)
