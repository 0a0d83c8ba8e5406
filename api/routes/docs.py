"""The OpenAPI document, and the digest of it that /docs shows."""

import asyncio

import msgspec
from fastapi import APIRouter, FastAPI, Request, Response

from api.responses import Compressible

SWAGGER_UI = {
    "url": "docs/digest.json",
    # The validator's badge would send this server's address to another host.
    "validatorUrl": None,
    "tryItOutEnabled": True,
    "displayOperationId": True,
    "showExtensions": False,
    "defaultModelsExpandDepth": 0,
}

router = APIRouter(include_in_schema=False)


@router.get("/openapi.json")
async def get_document(request: Request) -> Response:
    document, _ = await _texts(request.app)
    return _with_server(document, request)


@router.get("/docs/digest.json")
async def get_digest(request: Request) -> Response:
    _, digest = await _texts(request.app)
    return _with_server(digest, request)


def _with_server(document: bytes, request: Request) -> Response:
    """Name the path prefix in `servers`. Without one, OpenAPI's default of `/` is right."""
    if prefix := request.scope.get("root_path"):
        servers = msgspec.json.encode([{"url": prefix}])
        document = b'%b,"servers":%b}' % (document.removesuffix(b"}"), servers)
    return Compressible(document, media_type="application/json")


async def _texts(app: FastAPI) -> tuple[bytes, bytes]:
    """Build both once, in a thread, when either is first asked for. A failure is not kept."""
    building: asyncio.Task[tuple[bytes, bytes]] | None = getattr(app.state, "documents", None)
    if building is None or (building.done() and (building.cancelled() or building.exception())):
        building = app.state.documents = asyncio.create_task(asyncio.to_thread(_build))
    return await asyncio.shield(building)


def _build() -> tuple[bytes, bytes]:
    # Imported here, to keep start-up quick.
    from api.openapi.digest import digest
    from api.openapi.document import build

    document = build()
    return msgspec.json.encode(document), msgspec.json.encode(digest(document))
