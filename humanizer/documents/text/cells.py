"""Applies edits to a passage character by character, keeping its line breaks and comments."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from humanizer.documents.model import ISLAND, Edit
from humanizer.documents.text.passages import Passage
from humanizer.documents.text.source import LINE_END, Source


@dataclass(slots=True)
class Cell:
    char: str
    """As in the block's text. Empty for a comment."""
    written: str
    """As in the file. A format's writer escapes it for the new ones."""
    place: int | None = None
    """Its number among the passage's cells before the edits. A new one has none."""
    follows_edit: bool = False
    """It is new, or has a new neighbour on its left, so the two may run together."""

    @property
    def is_new(self) -> bool:
        return self.place is None

    @property
    def is_wrap(self) -> bool:
        return self.char == " " and self.written.isspace() and bool(LINE_END.search(self.written))


def edited(source: Source, passage: Passage, edits: Sequence[Edit]) -> list[Cell]:
    old = [Cell(char, written, place) for place, (char, written) in enumerate(_characters(source, passage))]
    visible = [place for place, cell in enumerate(old) if cell.char]
    cells: list[Cell] = []
    position = 0
    for start, end, new in edits:
        if not 0 <= start <= end <= len(visible) or ISLAND in new + passage.block.text[start:end]:
            raise ValueError(f"The edit at {start}-{end} leaves its block or touches an island.")
        first = visible[start] if start < len(visible) else len(old)
        last = visible[end - 1] + 1 if start < end else first
        cells += old[position:first] + _replacement(old[first:last], new)
        position = last
    cells = _tidied(cells + old[position:])
    expected: int | None = 0
    for cell in cells:
        cell.follows_edit = cell.is_new or cell.place != expected
        expected = None if cell.place is None else cell.place + 1
    return cells


def joined(cells: Sequence[Cell]) -> str:
    return "".join(cell.written for cell in cells)


def code_point(char: str) -> str:
    """Stands in plain sight for a character that the file cannot take."""
    return f"<U+{ord(char):04X}>"


def _characters(source: Source, passage: Passage) -> Iterator[tuple[str, str]]:
    for piece in passage.pieces:
        written = source.raw(piece.start, piece.end)
        if len(piece.text) > 1:
            yield from zip(piece.text, written, strict=True)
        else:
            yield piece.text, written


def _replacement(old: list[Cell], new: str) -> list[Cell]:
    """Each line break in the old words moves to the space at about the same place in the new ones."""
    cells = [Cell(char, char) for char in new]
    spaces = [at for at, char in enumerate(new) if char == " "]
    for offset, cell in enumerate(old):
        if cell.is_wrap and spaces:
            nearest = bisect_left(spaces, offset * len(new) // len(old))
            cells[spaces[min(nearest, len(spaces) - 1)]] = cell
    comments = [cell for cell in old if not cell.char]
    at = spaces[-1] if spaces else len(cells)
    return cells[:at] + comments + cells[at:]


def _tidied(cells: list[Cell]) -> list[Cell]:
    """Spaces that an edit brought together become one, or two line breaks would end the paragraph."""
    runs = [(gap, list(run)) for gap, run in groupby(cells, key=lambda cell: cell.char in ("", " "))]
    kept: list[Cell] = []
    for number, (is_gap, run) in enumerate(runs):
        is_inside = 0 < number < len(runs) - 1
        first = run[0].place
        if not is_gap or (
            is_inside and first is not None and all(cell.place == first + n for n, cell in enumerate(run))
        ):
            kept += run
            continue
        spaces = [cell for cell in run if cell.char]
        if spaces and is_inside:
            kept.append(max(spaces, key=lambda cell: (cell.is_wrap, not cell.is_new)))
        kept += [cell for cell in run if not cell.char]
    return kept
