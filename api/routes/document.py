"""The OpenAPI document."""

import asyncio

from fastapi import APIRouter, Request, Response

SWAGGER_UI = {
    # The validator's badge would send this server's address to another host.
    "validatorUrl": None,
    "tryItOutEnabled": True,
    "displayOperationId": True,
    "defaultModelsExpandDepth": 0,
}

router = APIRouter()


@router.get("/openapi.json", include_in_schema=False)
async def get_document(request: Request) -> Response:
    """Built when it is first asked for, once, and off the event loop."""
    state = request.app.state
    if not hasattr(state, "document"):
        from api.openapi.document import as_text

        state.document = asyncio.create_task(asyncio.to_thread(as_text, request.app.routes))
    return Response(await asyncio.shield(state.document), media_type="application/json")
