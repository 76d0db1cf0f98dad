"""Spells an edited paragraph so that its new text stays text, with no more backslashes than that takes."""

import re
import string
from itertools import pairwise

from markdown_it.utils import EnvType

from humanizer.documents.model import ISLAND, Role
from humanizer.documents.text.cells import Cell, joined
from humanizer.documents.text.markdown.inline import inline_pieces
from humanizer.documents.text.passages import Passage
from humanizer.documents.text.source import LINE_END, Source

# Each matches the one character to escape, in the text as a reader sees it.
_INLINE = re.compile(
    r"[\\`]|(?<! )\*|\*(?! )|(?<![^\W_])_|_(?![^\W_])|<(?=[A-Za-z/!?])|&(?=#?\w+;)|(?<![^\W_])@(?=[\w{])"
    r"|\$(?=[^\s$][^$]*+(?<! )\$(?!\d)|\$)"
    rf"|\[(?=[\^@\[]|[^\[\]]*+\][(\[{{:])|\{{(?=[#.{{%=:]|[\w-]+=)|[~^](?=\S*[~^])|(?<={ISLAND})[\[{{]"
)
_MARKUP = frozenset("\\`*_[<&$~^@{")
# The character to escape is the last of the match.
_BLOCK = re.compile(
    r"#(?=#{0,5}(?:\s|$))|[>|]|[-+*:~](?=\s|$)|[-=_*:~+](?=[-=_*:~+| \t]*(?:[\r\n]|$))|\d{1,9}[.)](?=\s|$)"
    r"|:(?=::)|~(?=~~)|!(?=!! )"
)
_FIRST_LINE = re.compile(
    r"%|\[(?=[ xX]\]|[^\]]*\]:)|\(?(?:[a-z#]|[ivx]{1,5}|\d{1,3})[.)](?=\s)|\(?[A-Z]\)(?=\s)|[Tt]able:"
)
_BLOCK_ISLAND = re.compile(r"<(?!\w+:)|\$\$|```|\\begin|\[\^[^\]]*\]:")
_GLUED = re.compile(r"""[.,;:!?'"]*[^\s.,;:!?'")]""")
_LOOKAHEAD = 24


def written(env: EnvType, source: Source, passage: Passage, cells: list[Cell]) -> str:
    cells = _with_islands_apart(cells)
    text = "".join(cell.char for cell in cells)
    # Pandoc pairs a dollar with one in code or in another cell, too.
    always = "$" if any("$" in cell.written for cell in cells if cell.char == ISLAND) else ""
    always += "$|" if passage.block.role is Role.TABLE else ""
    risky = {match.start() for match in _INLINE.finditer(text)}
    for at, cell in enumerate(cells):
        if not cell.is_new:
            continue
        if not source.holds(cell.char):
            cell.written = _entity(cell)
        elif at in risky or cell.char in always:
            _escape(cell)
    for at in range(1, len(cells)):
        if cells[at].follows_edit:
            _part(cells[at - 1], cells[at])
    if passage.block.role is not Role.TABLE:
        _guard_lines(cells)
    if not _reads_as(joined(cells), text, env):
        # The edit woke markup elsewhere, such as a lone asterisk that now has a partner.
        for cell in cells:
            if cell.char in _MARKUP:
                _escape(cell)
    if not _reads_as(joined(cells), text, env):
        _wall_off_islands(cells)
    return joined(cells)


def _reads_as(markup: str, text: str, env: EnvType) -> bool:
    return "".join(piece.text for piece in inline_pieces(LINE_END.sub("\n", markup), env)) == text


def _escape(cell: Cell) -> None:
    if cell.written == cell.char and cell.char in string.punctuation:
        # Many renderers take \( and \] for the edges of math.
        cell.written = _entity(cell) if cell.char in "(]" else "\\" + cell.char


def _entity(cell: Cell) -> str:
    return f"&#{ord(cell.char)};"


def _with_islands_apart(cells: list[Cell]) -> list[Cell]:
    """Two that touch would read as one, or as neither: `*a**b*`. A bare address takes in the next word."""
    kept: list[Cell] = []
    for at, cell in enumerate(cells):
        if (kept and kept[-1].char == ISLAND) and (
            (cell.follows_edit and cell.char == ISLAND) or _lengthens(kept[-1], cells[at : at + _LOOKAHEAD])
        ):
            kept.append(Cell(" ", " ", follows_edit=True))
        kept.append(cell)
    return kept


def _lengthens(address: Cell, following: list[Cell]) -> bool:
    if not address.written.startswith(("http", "ftp:", "www.")):
        return False
    word = _GLUED.match("".join(cell.char for cell in following))
    return word is not None and any(cell.follows_edit for cell in following[: word.end()])


def _part(left: Cell, right: Cell) -> None:
    """Keeps a character from becoming part of the island beside it."""
    if right.char == ISLAND and left.char in "!^]\\$" and right.written[0] in "[$":
        _escape(left)
    elif left.char == ISLAND and right.char in "([{" and left.written.endswith("]"):
        # Not a backslash, since many renderers take \( and \[ for the start of math.
        right.written = _entity(right)


def _wall_off_islands(cells: list[Cell]) -> None:
    """An entity beside an island counts as punctuation, so `_this_` or `$x$` still opens and closes."""
    for left, right in pairwise(cells):
        if right.follows_edit and ISLAND in (left.char, right.char):
            other = left if right.char == ISLAND else right
            if other.char != " ":
                other.written = _entity(other)


def _guard_lines(cells: list[Cell]) -> None:
    """Nothing that an edit brought to the start of a line may start a list, a heading or another block."""
    for at, cell in enumerate(cells):
        before = cells[at - 1] if at else None
        if before and not before.written.rstrip(" \t").endswith(("\n", "\r")):
            continue
        line = cells[at : at + _LOOKAHEAD]
        start = joined(line)
        match = _BLOCK.match(start) or (None if before else _FIRST_LINE.match(start))
        if match and any(near.follows_edit for near in line[: match.end() + 3]):
            _escape(line[min(match.end(), len(line)) - 1])
        elif before and before.is_wrap and cell.follows_edit and _BLOCK_ISLAND.match(start):
            before.written = " "
