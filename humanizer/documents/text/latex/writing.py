"""Spells an edited paragraph so that its new text stays text and the file still compiles."""

import re
import unicodedata

from humanizer.documents.model import ISLAND
from humanizer.documents.text.cells import Cell, code_point, joined
from humanizer.documents.text.latex.characters import spelling
from humanizer.documents.text.latex.definitions import Definitions
from humanizer.documents.text.passages import Passage
from humanizer.documents.text.source import Source

_ENDS_IN_A_NAME = re.compile(r"(?<!\\)(?:\\\\)*\\[A-Za-z]+(?P<space>\s*)\Z")
_LIGATURES = ("--", "``", "''", "!`", "?`", ",,", "$$")
_CONTEXT = 80


class Writer:
    def __init__(self, definitions: Definitions, passages: list[Passage], source: Source) -> None:
        self._takes_unicode = definitions.takes_unicode
        # What the author typed into prose is known to compile, and is how they like it.
        typed = (
            piece.text
            for p in passages
            for piece in p.pieces
            if piece.text == source.text[piece.start : piece.end]
        )
        self._typed = {char for char in set("".join(typed)) if not char.isascii()}

    def __call__(self, source: Source, passage: Passage, cells: list[Cell]) -> str:
        cells = _without_spaces_beside_ties(cells)
        for at, cell in enumerate(cells):
            if cell.is_new:
                cell.written = self._spelled(source, cell.char, cells[at - 1].char if at else " ")
        start = passage.pieces[0].start
        for at, cell in enumerate(cells):
            if not cell.follows_edit:
                continue
            before = (
                joined(cells[max(at - 2, 0) : at]) if at else source.text[max(start - _CONTEXT, 0) : start]
            )
            if _run_together(before[-_CONTEXT:], cell):
                cell.written = "{}" + cell.written
        return joined(cells)

    def _spelled(self, source: Source, char: str, before: str) -> str:
        if char in self._typed:
            return char
        if char == '"':
            return "``" if before in " ([—" else "''"
        if self._takes_unicode and char.isalpha() and source.holds(char):
            return char
        if known := spelling(char):
            return known
        if self._takes_unicode and source.holds(char):
            return char
        if unicodedata.category(char) == "Zs":
            return " "
        return "".join(spelling(part) or part for part in code_point(char))


def _without_spaces_beside_ties(cells: list[Cell]) -> list[Cell]:
    """An island's `~` is its space already."""

    def is_spare(at: int) -> bool:
        left, right = cells[at - 1], cells[at + 1]
        return (cells[at].follows_edit or right.follows_edit) and (
            (left.char == ISLAND and left.written.endswith("~"))
            or (right.char == ISLAND and right.written.startswith("~"))
        )

    return [cell for at, cell in enumerate(cells) if cell.char != " " or not is_spare(at)]


def _run_together(before: str, cell: Cell) -> bool:
    first = cell.written[:1]
    if before[-1:] + first in _LIGATURES:
        return True
    name = _ENDS_IN_A_NAME.search(before)
    if first == "*":
        return bool(name) or before.rstrip().endswith("\\\\")
    if first == "[":
        # It would be read as an option of \item, \\ or another command.
        return bool(name) or before.rstrip().endswith(("\\\\", "}", "]"))
    if name is None:
        return False
    # A letter would lengthen the command's name, and TeX drops a space after it.
    return first.isspace() or (not name["space"] and (first.isalnum() or first in "=@"))
