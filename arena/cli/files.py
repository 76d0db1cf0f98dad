"""Writes the files that a person asks for."""

import os
import tempfile
from collections.abc import Mapping
from pathlib import Path

from arena.errors import Refusal


def check_target(target: Path, source: str) -> None:
    """Refuses before any work is paid for."""
    if target.is_dir():
        raise Refusal("{} is a folder that exists already. Name a new file or folder.", target)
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


def write_folder(target: Path, files: Mapping[str, bytes]) -> None:
    """The folder appears complete or not at all."""
    with tempfile.TemporaryDirectory(prefix=f".{target.name}.", dir=target.parent) as temporary:
        draft = Path(temporary, "draft")
        for name, content in files.items():
            (draft / name).parent.mkdir(parents=True, exist_ok=True)
            (draft / name).write_bytes(content)
        draft.replace(target)
