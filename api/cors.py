"""Cross-origin requests."""

from starlette.middleware.cors import CORSMiddleware
from starlette.types import ASGIApp, Receive, Scope, Send

from api.asking import header_of

_EXPOSED_HEADERS = ("Idempotent-Replayed", "Location", "Retry-After", "X-Request-Id")


class Cors:
    def __init__(self, app: ASGIApp, origins: tuple[str, ...]) -> None:
        self._plain = app
        self._shared = CORSMiddleware(
            app,
            allow_origins=origins,
            allow_methods=("GET", "POST", "DELETE"),
            allow_headers=("*",),
            expose_headers=_EXPOSED_HEADERS,
            max_age=7200,
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # With no origin, it would only add `Vary`, and no cache keeps a game's answers.
        plain = scope.get("path", "").startswith("/v1/games/") and not header_of(scope, b"origin")
        await (self._plain if plain else self._shared)(scope, receive, send)
