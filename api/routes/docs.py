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
    return Compressible(document, media_type="application/json")


@router.get("/docs/digest.json")
async def get_digest(request: Request) -> Response:
    _, digest = await _texts(request.app)
    return Compressible(digest, media_type="application/json")


async def _texts(app: FastAPI) -> tuple[bytes, bytes]:
    """Build both once, in a thread, when either is first asked for."""
    if not hasattr(app.state, "documents"):
        app.state.documents = asyncio.create_task(asyncio.to_thread(_build))
    building: asyncio.Task[tuple[bytes, bytes]] = app.state.documents
    return await asyncio.shield(building)


def _build() -> tuple[bytes, bytes]:
    # Imported here, to keep start-up quick.
    from api.openapi.digest import digest
    from api.openapi.document import build

    document = build()
    return msgspec.json.encode(document), msgspec.json.encode(digest(document))
