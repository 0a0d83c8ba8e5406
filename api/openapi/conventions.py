"""What all routes have in common: credentials, headers and the errors that follow from them."""

from api.live.idempotency import KEY_LENGTHS
from api.openapi.operations import Who
from api.openapi.schemas import Schema

SECURITY_SCHEMES = {
    "bearer": {
        "type": "http",
        "scheme": "bearer",
        "description": "A seat's `token`, from joining, or the `host_token`, from creating.",
    },
    "watch_token": {
        "type": "apiKey",
        "in": "query",
        "name": "watch_token",
        "description": "Reads as its seat and cannot act. `EventSource` cannot send headers.",
    },
    "api_key": {
        "type": "apiKey",
        "in": "header",
        "name": "X-API-Key",
        "description": "Needed to create games, only where the server has `SHORTORDER_API_KEY`.",
    },
}

_NOBODY: Schema = {}
SECURITY: dict[Who, list[Schema]] = {
    "anyone": [],
    "creator": [_NOBODY, {"api_key": []}],
    "viewer": [_NOBODY, {"bearer": []}, {"watch_token": []}],
    "guest": [_NOBODY, {"bearer": []}],
    "seat": [{"bearer": []}],
    "host": [{"bearer": []}],
    "seat_or_host": [{"bearer": []}],
}

_TURNED_AWAY = ("token_required", "invalid_token", "forbidden")
ACCESS_CODES: dict[Who, tuple[str, ...]] = {
    "anyone": (),
    "creator": ("token_required", "invalid_token", "rate_limited"),
    "viewer": ("invalid_token",),
    "guest": _TURNED_AWAY,
    "seat": _TURNED_AWAY,
    "host": _TURNED_AWAY,
    "seat_or_host": _TURNED_AWAY,
}

IDEMPOTENCY_KEY = {
    "name": "Idempotency-Key",
    "in": "header",
    "description": (
        "Makes a retry safe: a repeat changes nothing and gets the first answer, tokens included. "
        "Use a random UUID, and keep it as secret as those tokens."
    ),
    "schema": {"type": "string", "minLength": KEY_LENGTHS[0], "maxLength": KEY_LENGTHS[-1]},
}


def _header(description: str, schema: Schema, *, required: bool = True) -> Schema:
    return {"description": description, "required": required, "schema": schema}


HEADERS = {
    "X-Request-Id": _header("Names this request in the server's log.", {"type": "string"}),
    "Location": _header("The new game's path.", {"type": "string"}),
    "Retry-After": _header("Seconds to wait before trying again.", {"type": "integer"}),
    "WWW-Authenticate": _header("Always `Bearer`.", {"type": "string"}),
    "Idempotent-Replayed": _header(
        "Sent when this is the answer to an earlier request with the same `Idempotency-Key`.",
        {"type": "string", "enum": ["true"]},
        required=False,
    ),
}
