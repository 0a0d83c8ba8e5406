"""Health and metrics, for those who run the server."""

from fastapi import APIRouter, Request, Response
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from api.answers import Answer
from api.asking import service_of
from api.envelopes import Health
from api.openapi.operations import documented

router = APIRouter(tags=["operating"])


@router.get("/healthz", **documented("Health"))
async def check_alive() -> Response:
    """The process is alive."""
    return Answer(Health("ok"))


@router.get("/readyz", **documented("Health", errors=["unavailable"]))
async def check_ready(request: Request) -> Response:
    """The database answers, and takes writes."""
    await service_of(request).store.check()
    return Answer(Health("ok"))


@router.get("/metrics", **documented("Metrics"))
async def get_metrics(request: Request) -> Response:
    """This process's figures, for Prometheus."""
    figures = generate_latest(service_of(request).metrics.registry)
    return Response(figures, media_type=CONTENT_TYPE_LATEST)
