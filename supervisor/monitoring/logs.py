"""One JSON object to a line, with the id of the request that it belongs to."""

import json
import logging
import traceback
from contextvars import ContextVar
from datetime import UTC, datetime
from typing import Any

from supervisor.errors import SupervisorError

MOST_LINES = 200
request_id: ContextVar[str | None] = ContextVar("request_id", default=None)


class JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "at": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "pid": record.process,
            "message": record.getMessage(),
            "request_id": request_id.get(),
            "exception": self.formatException(record.exc_info) if record.exc_info else None,
            **getattr(record, "fields", {}),
        }
        return json.dumps({name: value for name, value in line.items() if value is not None})

    def formatException(self, ei: Any) -> str:
        """Where it happened, and its type. Its text is left out, since that can quote a customer."""
        lines, error = list[str](), ei[1]
        while error and len(lines) < MOST_LINES:
            said = f": {error}" if isinstance(error, SupervisorError) else ""
            lines += [f"{type(error).__name__}{said}\n", *traceback.format_tb(error.__traceback__)]
            error = error.__cause__ or (None if error.__suppress_context__ else error.__context__)
        return "".join(lines)


def log_as_json(level: str) -> None:
    """Libraries stay at warnings: below that they log URLs and bodies."""
    handler = logging.StreamHandler()
    handler.setFormatter(JsonLines())
    handler.addFilter(lambda record: record.name.startswith("supervisor") or record.levelno >= logging.WARNING)
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("supervisor").setLevel(level.upper())
