"""What a route says of itself, since FastAPI does not see bodies that bypass pydantic."""

from typing import Any


def documented(answer: str | None, *, status: int = 200, body: str | None = None) -> dict[str, Any]:
    """Arguments for a route's decorator. Schemas go by their names in the document."""
    extra = {"requestBody": {"required": True, **_json(body)}} if body else {}
    responses = {status: _json(answer)} if answer else {}
    return {"status_code": status, "responses": responses, "openapi_extra": extra}


def _json(schema: str) -> dict[str, Any]:
    return {"content": {"application/json": {"schema": {"$ref": f"#/components/schemas/{schema}"}}}}
