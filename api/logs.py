"""One JSON object a line on standard error, so that nobody's text can forge a line."""

import json
import logging
from contextvars import ContextVar
from datetime import UTC, datetime

from starlette.types import Scope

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
            if game_id := scope.get("path_params", {}).get("id"):
                line["game_id"] = game_id[:64]
        line |= {name: getattr(record, name) for name in _FIELDS if hasattr(record, name)}
        if record.exc_info:
            line["error"] = self.formatException(record.exc_info)
        return json.dumps(line)


def configure_logs() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(JsonLines())
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    logging.getLogger("shortorder").setLevel(logging.INFO)
