"""One JSON object a line on standard error, so that nobody's text can forge a line."""

import json
import logging
from contextvars import ContextVar
from datetime import UTC, datetime

from starlette.types import Scope

from api.live.rooms import GAME_ID

current_request: ContextVar[Scope | None] = ContextVar("current_request", default=None)

_FIELDS = ("game_id", "method", "route", "status", "ms")


class JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": record.getMessage(),
        }
        if scope := current_request.get():
            line["request_id"] = scope["request_id"]
            game_id = scope.get("created_id") or scope.get("path_params", {}).get("id", "")
            # What a client put in the path by mistake may be a token.
            if GAME_ID.fullmatch(game_id):
                line["game_id"] = game_id
        line |= {name: getattr(record, name) for name in _FIELDS if hasattr(record, name)}
        if record.exc_info:
            line["error"] = self.formatException(record.exc_info)
        return json.dumps(line)


def configure_logs() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(JsonLines())
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    logging.getLogger("shortorder").setLevel(logging.INFO)
