"""The service as an ASGI app: `uvicorn --factory shortorder.asgi:create_app`."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import FastAPI

from api import app
from api.server import startup
from api.server.logs import configure_logs
from shortorder.cli.server import settings_from_environment

__all__ = ["create_app"]


def create_app() -> FastAPI:
    """Build the app from the `SHORTORDER_*` variables. Its lifespan migrates the database."""
    configure_logs(force=False)
    settings = settings_from_environment()

    @asynccontextmanager
    async def lifespan(started: FastAPI) -> AsyncIterator[None]:
        for warning in await startup.prepare(settings):
            startup.log.warning("%s", warning)
        async with app.lifespan(started):
            yield

    built = app.create_app(settings)
    built.router.lifespan_context = lifespan
    return built
