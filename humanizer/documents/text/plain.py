"""Plain text."""

import re

from humanizer.documents.model import Document, Role
from humanizer.documents.text.cells import Cell, code_point, joined
from humanizer.documents.text.document import TextDocument
from humanizer.documents.text.passages import Passage, literal, passage
from humanizer.documents.text.source import Source
from humanizer.prose.paragraphs import paragraph_spans

_STARTS_A_BLOCK = re.compile(r"(?:[-*+•>]|\d{1,3}[.)]|#{1,6})\s|[|%\\]|[-=_*]{3}")
_SAME_IN_ASCII = str.maketrans(
    {"‘": "'", "’": "'", "“": '"', "”": '"', "–": "-", "—": "--", "…": "...", "−": "-", "‐": "-", "‑": "-"}
    | {"≤": "<=", "≥": ">=", "→": "->", "\u2009": " ", "\u202f": " "}
)


def read_plain(data: bytes) -> Document:
    source = Source(data)
    text = source.text
    passages = []
    for start, end in paragraph_spans(text):
        has_marker = text[text.rfind("\n", 0, start) + 1 : start].strip()
        if found := passage(list(literal(text, start, end)), Role.LIST if has_marker else Role.BODY, ()):
            passages.append(found)
    return TextDocument(source, passages, _written)


def _written(source: Source, _: Passage, cells: list[Cell]) -> str:
    for at, cell in enumerate(cells):
        if cell.is_new and not source.holds(cell.char):
            stand_in = cell.char.translate(_SAME_IN_ASCII)
            cell.written = stand_in if stand_in.isascii() else code_point(cell.char)
        elif cell.is_wrap and _now_starts_a_block(cells[at + 1 : at + 8]):
            # Plain text has no escapes, so what would look like a list item stays on the line above.
            cell.written = " "
    return joined(cells)


def _now_starts_a_block(line: list[Cell]) -> bool:
    return any(cell.follows_edit for cell in line) and bool(_STARTS_A_BLOCK.match(joined(line)))
