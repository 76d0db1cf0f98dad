"""Finds the paragraphs of a Markdown file."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import pairwise

from markdown_it.token import Token
from markdown_it.utils import EnvType

from humanizer.documents.model import Document, Role
from humanizer.documents.text.document import TextDocument
from humanizer.documents.text.markdown.inline import PARSER, inline_pieces, words
from humanizer.documents.text.markdown.regions import without_foreign_blocks
from humanizer.documents.text.markdown.writing import written
from humanizer.documents.text.passages import Outline, passage
from humanizer.documents.text.source import Source

_ROLES = {"list_item_open": Role.LIST, "footnote_reference_open": Role.NOTE}
_CELL = re.compile(r"(?:\\\||[^|\n])+")
# Lines that CommonMark takes for prose: fenced divs, admonitions, labels, line blocks and abbreviations.
_NOT_PROSE = re.compile(r"[ \t]*(?::::|!!! |\?\?\?\+? |\([\w:.-]+\)=\s*$|\|(?:\s|$)|\*\[[^\]]+\]:)")
_DEFINITION = re.compile(r"[ \t]*[:~][ \t]+")
_MARKER = re.compile(
    r"[ \t]*(?:(?P<caption>[Tt]able:)|[:~]|\[[ xX]\]"
    r"|\(?(?:[a-z#]|[ivx]{1,5}|@[\w-]*|\d{1,3})[.)]|\(?[A-Z]\)|[A-Z]\. )"
    r"[ \t]+"
)
_RULED = re.compile(r"(?m)^[ \t]*(?:\+[-=:+]{3,}|-{2,}(?: +-{2,})+)[ \t]*$")
# markdown-it searches anew from each one for the end of a link.
_MOST_BRACKETS = 300


def read_markdown(data: bytes) -> Document:
    source = Source(data)
    text = without_foreign_blocks(source.text)
    lines = [0, *(match.end() for match in re.finditer("\n", text)), len(text) + 1]
    env: EnvType = {}
    outline = Outline()
    passages = []
    crowded: list[int] = []
    parents: list[Token] = []
    for token in PARSER.parse(text, env):
        if token.nesting > 0:
            parents.append(token)
        elif token.nesting < 0:
            parents.pop()
        if not token.map or not parents or any(parent.type == "blockquote_open" for parent in parents):
            continue
        spans: Iterator[tuple[int, int, Role]] = iter(())
        rows = lines[token.map[0] : token.map[1] + 1]
        if token.type == "inline" and parents[-1].type == "heading_open":
            outline.enter(int(parents[-1].tag[1]), words(token.content))
        elif token.type == "inline" and parents[-1].type == "paragraph_open":
            role = next((_ROLES[parent.type] for parent in parents if parent.type in _ROLES), Role.BODY)
            spans = _paragraphs(text, rows, token.content, role)
        elif token.type == "tr_open" and parents[-2].type == "tbody_open":
            spans = ((*cell.span(), Role.TABLE) for cell in _CELL.finditer(text, rows[0], rows[1]))
        for start, end, role in spans:
            if text.count("[", start, end) > _MOST_BRACKETS:
                crowded.append(start)
                continue
            pieces = inline_pieces(text[start:end].rstrip(), env, start)
            # Footnotes are often defined below the last heading, whatever that is.
            if found := passage(pieces, role, () if role is Role.NOTE else outline.section):
                passages.append(found)
    notes = [
        f"The paragraph on line {source.line(start)} was not edited: it has over {_MOST_BRACKETS} brackets."
        for start in crowded[:10]
    ]
    return TextDocument(source, passages, partial(written, env), notes)


def _paragraphs(text: str, rows: list[int], content: str, role: Role) -> Iterator[tuple[int, int, Role]]:
    """Pandoc's own lists and definitions are one paragraph to CommonMark."""
    first = text.rfind(content.partition("\n")[0].strip(), rows[0], rows[1])
    if first < 0 or _RULED.search(content):
        return
    is_list = bool(_MARKER.match(text, first))
    start: int | None = None
    current = role
    for row, following in pairwise([first, *rows[1:]]):
        line = text[row : following - 1]
        marker = _MARKER.match(line) if is_list or _DEFINITION.match(line) else None
        is_prose = not _NOT_PROSE.match(line)
        if start is not None and (marker or not is_prose):
            yield start, row - 1, current
            start = None
        if marker:
            is_caption = marker["caption"] or (row == first and marker[0].strip() == ":")
            start, current = row + marker.end(), Role.CAPTION if is_caption else Role.LIST
        elif start is None and is_prose:
            start, current = row, role
    if start is not None:
        yield start, rows[-1] - 1, current
