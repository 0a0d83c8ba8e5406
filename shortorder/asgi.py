"""The service as an ASGI app: `uvicorn --factory shortorder.asgi:create_app`."""

from fastapi import FastAPI

from api import app
from api.server.logs import configure_logs
from shortorder.cli.server import settings_from_environment

__all__ = ["create_app"]


def create_app() -> FastAPI:
    """Build the app from the `SHORTORDER_*` variables. Its lifespan migrates the database."""
    configure_logs(force=False)
    return app.create_app(settings_from_environment())
