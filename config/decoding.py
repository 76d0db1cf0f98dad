"""Turns a file's bytes into text, however an editor saved it."""

import codecs
import re
from typing import NamedTuple

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),  # before UTF-16, whose mark it starts with
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_DOCUMENTS = {b"%PDF-": "a PDF", b"PK\x03\x04": "a Word or zip file", b"\xd0\xcf\x11\xe0": "an Office file"}


class NotText(ValueError):
    """The bytes are not plain text."""


class Decoded(NamedTuple):
    """`mark + text.encode(encoding)` gives the same bytes back."""

    text: str
    encoding: str
    mark: bytes


def decode(data: bytes) -> str:
    """UTF-8, UTF-16, UTF-32 or Windows-1252, with Unix line ends and no byte-order mark."""
    return decode_exactly(data).text.replace("\r\n", "\n").replace("\r", "\n")


def decode_exactly(data: bytes, last_resort: str = "cp1252") -> Decoded:
    """With the line ends as they are. `last_resort` is tried on bytes that nothing else fits."""
    for start, kind in _DOCUMENTS.items():
        if data.startswith(start):
            raise NotText(f"it is {kind}; save it as plain text")
    for mark, encoding in _candidates(data, last_resort):
        try:
            text = data[len(mark) :].decode(encoding)
        except UnicodeDecodeError:
            continue
        if not re.search(r"[\0-\x08]", text):
            return Decoded(text, encoding, mark)
    raise NotText("it is not plain text; save it as UTF-8 text")


def _candidates(data: bytes, last_resort: str) -> list[tuple[bytes, str]]:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return [(mark, encoding)]
    # UTF-16 without a mark: mostly Latin text has a zero in every other byte.
    if data[1::2].count(0) > len(data) / 4:
        return [(b"", "utf-16-le")]
    if data[0::2].count(0) > len(data) / 4:
        return [(b"", "utf-16-be")]
    mark = codecs.BOM_UTF8 if data.startswith(codecs.BOM_UTF8) else b""
    return [(mark, encoding) for encoding in ("utf-8", "cp1252", last_resort)]
