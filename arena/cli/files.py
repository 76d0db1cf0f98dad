"""Writes the files that a person asks for."""

import os
from pathlib import Path

from arena.errors import Refusal


def check_target(target: Path, source: str) -> None:
    """Refuses before any work is paid for."""
    if target.is_dir():
        raise Refusal("{} is a folder. Name a file in it.", target)
    if not os.access(target.parent, os.W_OK):
        raise Refusal("{} cannot be written: its folder is missing or read-only.", target)
    if target.exists() and os.path.exists(source) and target.samefile(source):  # noqa: PTH110  (never raises)
        raise Refusal("{} is the input, which is never overwritten. Name another file.", target)


def write_whole(target: Path, content: str | bytes) -> None:
    """The file appears complete or not at all."""
    data = content.encode() if isinstance(content, str) else content
    if target.exists() and not target.is_file():
        target.write_bytes(data)  # a device or a pipe, which must not be replaced
        return
    target = target.resolve()
    draft = target.with_name(f".{target.name}.{os.getpid()}.part")
    try:
        draft.write_bytes(data)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
