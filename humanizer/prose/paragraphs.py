"""Finds the paragraphs of pasted text. What lies between them is not for an editor to touch."""

import re
from collections.abc import Iterator
from itertools import pairwise

from humanizer.prose.spans import Kind, blanked, protected_spans

_MARKER = re.compile(r"[ \t]*(?:(?:[-*+•]|\d{1,3}[.)]|\\item)[ \t]+)?")
# A Markdown heading, table row, rule or quotation; a LaTeX comment, or a line of LaTeX commands.
_NOT_PROSE = re.compile(r"[ \t]*(?:#{1,6} |\||[-=_*]{3}|> |%|\\(?!item)[A-Za-z]+\*?(?:[\[{].*[}\]])?\s*$)")
_ENDS = re.compile(r"[.!?:…][\"”’')\]*_]{0,3}\0*\s*\Z")
_LONGEST_TITLE = 60


def paragraph_spans(text: str) -> list[tuple[int, int]]:
    """Each paragraph and list item, without its marker. Headings, code and display math are left out."""
    fixed = [span for span in protected_spans(text) if span.kind not in (Kind.QUOTE, Kind.TERM)]
    plain = blanked(text, fixed, "\0")
    found = [span for block in _blocks(plain) for span in _paragraphs(plain, block)]
    found = [(start, end) for start, end in found if re.search(r"[^\W\d_]{2}", plain[start:end])]
    # With nothing else, a title or a fragment is what the writer wants edited.
    return [span for span in found if not _is_title(plain, *span)] or found


def _blocks(text: str) -> Iterator[list[re.Match[str]]]:
    block: list[re.Match[str]] = []
    for row in re.finditer(r"(?m)^.*$", text):
        if row[0].strip() and not _NOT_PROSE.match(row[0]):
            block.append(row)
        elif block:
            yield block
            block = []
    if block:
        yield block


def _paragraphs(text: str, rows: list[re.Match[str]]) -> list[tuple[int, int]]:
    """In chat one line break parts paragraphs. In text copied from a PDF, lines break in mid-sentence."""
    is_wrapped = any(
        not _ENDS.search(row[0][-200:]) and following[0].lstrip()[0].islower()
        for row, following in pairwise(rows)
    )
    found: list[tuple[int, int]] = []
    for row in rows:
        marker = _MARKER.match(row[0])
        assert marker is not None
        start, end = row.start() + marker.end(), row.start() + len(row[0].rstrip())
        runs_on = bool(found) and _runs_on(text, *found[-1])
        if found and (is_wrapped or runs_on) and not marker[0].strip():
            start = found.pop()[0]
        found.append((start, end))
    return found


def _runs_on(text: str, start: int, end: int) -> bool:
    return end - start > _LONGEST_TITLE and not _ENDS.search(text, max(start, end - 200), end)


def _is_title(text: str, start: int, end: int) -> bool:
    """Also a greeting or a signature."""
    words = text[start:end]
    return len(words) <= _LONGEST_TITLE and len(words.split()) <= 6 and not _ENDS.search(words)
