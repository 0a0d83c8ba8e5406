"""Reading what a request brings. Plain functions, because each `Depends` costs a move dearly."""

import hmac
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Annotated

from fastapi import Path, Request
from starlette.requests import ClientDisconnect
from starlette.types import Scope

from api.limits import RateLimited, subscriber
from api.live.access import Credentials, Denial, Denied, token_hash
from api.live.attempt import Attempt
from api.problems import TooLarge
from api.service import Service
from db import queries
from domain.errors import Invalid, Problem
from domain.table.limits import MAX_BODY_BYTES

KEY_LENGTHS = range(16, 129)

GameId = Annotated[str, Path(alias="id", description="The game's id.")]


def service_of(request: Request) -> Service:
    service: Service = request.app.state.service
    return service


def address_of(request: Request) -> str:
    return subscriber(request.client.host) if request.client else ""


def header_of(scope: Scope, name: bytes) -> str | None:
    for each, value in scope["headers"]:
        if each == name:
            return str(value, "latin-1")
    return None


def credentials_of(request: Request) -> Credentials:
    if (header := header_of(request.scope, b"authorization")) is not None:
        scheme, _, token = header.partition(" ")
        return Credentials(token_hash(token.strip() if scheme.lower() == "bearer" else ""))
    if (watch_token := request.query_params.get("watch_token")) is not None:
        return Credentials(token_hash(watch_token), in_url=True)
    return Credentials()


def require_api_key(request: Request) -> None:
    if (api_key := service_of(request).settings.api_key) is None:
        return
    if (sent := header_of(request.scope, b"x-api-key")) is None:
        raise Denied(Denial.API_KEY_REQUIRED)
    if not hmac.compare_digest(sent.encode("latin-1"), api_key.encode()):
        raise Denied(Denial.WRONG_API_KEY)


def attempt_of(request: Request, credentials: Credentials, body: object) -> Attempt:
    key = header_of(request.scope, b"idempotency-key")
    if key is not None and len(key) not in KEY_LENGTHS:
        raise Invalid(Problem("Idempotency-Key", "must have 16 to 128 characters; use a UUID"))
    scope = f"{request.scope['path']}\n{credentials.token_hash}"
    return Attempt(service_of(request).store.secret, scope, key, body)


@asynccontextmanager
async def sparing_repeats(request: Request) -> AsyncIterator[None]:
    """Around a limit on new games. A repeat creates none, and its sender needs the tokens."""
    try:
        yield
    except RateLimited:
        attempt, store = attempt_of(request, Credentials(), None), service_of(request).store
        if attempt.key_hash is None:
            raise
        standing = await store.read(queries.standing, attempt.game_id())
        if standing is None:
            raise


async def body_of(request: Request, limit: int = MAX_BODY_BYTES) -> bytes:
    if int(header_of(request.scope, b"content-length") or 0) > limit:
        raise TooLarge(limit)
    chunks, size = [], 0
    while (message := await request.receive())["type"] == "http.request":
        chunks.append(message.get("body", b""))
        size += len(chunks[-1])
        if size > limit:
            raise TooLarge(limit)
        if not message.get("more_body"):
            return b"".join(chunks)
    raise ClientDisconnect
