"""The log's format. No secret and nobody's text gets into it."""

import json
import logging
import re
import traceback
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal

from config import Settings

_OURS = ("arena", "agents", "config", "humanizer", "science", "scoring")
_FIELDS = ("workspace", "hypothesis", "command", "person", "lane", "event")


class Formatter(logging.Formatter):
    def __init__(self) -> None:
        super().__init__()
        self.settings: Settings | None = None
        self.kind: Literal["bare", "text", "json"] = "bare"

    def format(self, record: logging.LogRecord) -> str:
        message = record.getMessage()
        if record.name.partition(".")[0] not in _OURS:
            # Libraries go on to quote the request or the event.
            message = re.split(r"[:({<\[\n]", message)[0].strip()[:200]
        fields = {name: getattr(record, name) for name in _FIELDS if hasattr(record, name)}
        if record.exc_info and (error := record.exc_info[1]):
            fields["error"] = _trace(error)
        time = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")
        if self.kind == "json":
            entry = {"time": time, "level": record.levelname, "logger": record.name, "message": message}
            text = json.dumps(entry | fields, default=str)
        else:
            start = f"{time} {record.levelname} {record.name}: " if self.kind == "text" else ""
            text = start + " ".join([message, *(f"{name}={value}" for name, value in fields.items())])
        return self.settings.redact(text) if self.settings else text


def _trace(error: BaseException) -> str:
    """Its type and where it was raised. An exception's own message may quote what someone wrote."""
    frames = traceback.extract_tb(error.__traceback__)[-12:]
    places = " < ".join(f"{'/'.join(Path(f.filename).parts[-2:])}:{f.lineno}" for f in reversed(frames))
    cause = f"; from {_trace(error.__cause__)}" if error.__cause__ else ""
    return f"{type(error).__name__} at {places}{cause}"
