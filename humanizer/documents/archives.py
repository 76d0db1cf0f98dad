"""Opens the zip files that Word documents and LaTeX projects come in."""

import io
import zipfile
import zlib
from collections.abc import Mapping

from humanizer.documents.model import MAX_UNPACKED_BYTES
from humanizer.options import BadInput

MAX_MEMBERS = 10_000

_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, NotImplementedError, OverflowError)


def unpacked(data: bytes) -> dict[str, bytes]:
    """Each file by its path, in the archive's order. Raises `BadInput`, before unpacking where it can."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = [member for member in archive.infolist() if not member.is_dir()]
            _require_safe(members)
            files = {}
            for member in members:
                with archive.open(member) as file:
                    # No more than it claims, however much its stream would give.
                    files[member.filename] = file.read(member.file_size + 1)
            return files
    except BadInput:
        raise
    except _DAMAGE as error:
        raise BadInput(
            "It is damaged: its zip archive cannot be unpacked. Save or download it again."
        ) from error


def packed(files: Mapping[str, bytes]) -> bytes:
    """The same files give the same bytes."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            member = zipfile.ZipInfo(name)
            member.external_attr = 0o644 << 16
            archive.writestr(member, content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def _require_safe(members: list[zipfile.ZipInfo]) -> None:
    if len(members) > MAX_MEMBERS:
        raise BadInput(f"It holds {len(members):,} files and the limit is {MAX_MEMBERS:,}.")
    if (size := sum(member.file_size for member in members)) > MAX_UNPACKED_BYTES:
        raise BadInput(f"It unpacks to {size >> 20:,} MB and the limit is {MAX_UNPACKED_BYTES >> 20} MB.")
    for member in members:
        steps = member.filename.replace("\\", "/").split("/")
        if member.flag_bits & 1:
            raise BadInput("It is encrypted. Save a copy without the password.")
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise BadInput("It uses an unusual compression. Zip it again with the default one.")
        if ".." in steps or not steps[0] or ":" in steps[0]:
            raise BadInput(f"It holds a path that leads out of the archive: {member.filename[:80]}")
