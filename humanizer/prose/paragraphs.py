"""Finds the paragraphs of pasted text. What lies between them is not for an editor to touch."""

import re
from collections.abc import Iterator

from humanizer.prose.spans import Kind, blanked, protected_spans

# A capital and a full stop are an initial, and "c. 1900" is a date.
_MARKER = re.compile(
    r"[ \t]*(?:(?:[-*+•]|\d{1,3}\.|\(?(?:\d{1,3}|[A-Za-z]|[ivx]{2,4})\)|(?:[a-h]|[ivx]{1,4})\.(?! \d)|\\item)"
    r"[ \t]+)?"
)
# A Markdown heading, table row, rule or quotation; a LaTeX comment, or a line of LaTeX commands.
_NOT_PROSE = re.compile(r"[ \t]*(?:#{1,6} |\||[-=_*]{3}|> |%|\\(?!item)[A-Za-z]+\*?(?:[\[{].*[}\]])?\s*$)")
_ENDS = re.compile(r"[.!?:…][\"”’')\]*_]{0,3}\0*\s*\Z")
_UNFINISHED = re.compile(
    r"\b(?:an?|the|of|in|on|at|to|by|for|from|with|and|or|that|as|than|is|are|was|were"
    r"|et al\.|e\.g\.|i\.e\.|vs\.|cf\.)\Z"
)
_GREETING = re.compile(r"(?i)(?:dear|hi|hello|hey|good (?:morning|afternoon|evening))\b(?: \S+){0,4}[,:]")
_SIGN_OFF = re.compile(
    r"(?:(?:Best|Kind|Warm|Many|With|Yours|All the)(?: \w+){0,2}|Regards|Thanks|Thank you|Cheers|Sincerely),",
    re.IGNORECASE,
)
_LONGEST_TITLE = 60
_FULL_LINE = 0.85


def paragraph_spans(text: str) -> list[tuple[int, int]]:
    """Each paragraph and list item, without its marker. Headings, code and display math are left out."""
    fixed = [span for span in protected_spans(text) if span.kind not in (Kind.QUOTE, Kind.TERM)]
    plain = blanked(text, fixed, "\0")
    found = [span for block in _blocks(plain) for span in _paragraphs(block)]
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


def _paragraphs(rows: list[re.Match[str]]) -> list[tuple[int, int]]:
    """In chat one line break parts paragraphs. In text copied from a PDF, lines break in mid-sentence."""
    found: list[tuple[int, int]] = []
    previous, width = "", 0
    for row in rows:
        marker = _MARKER.match(row[0])
        assert marker is not None
        start, end = row.start() + marker.end(), row.start() + len(row[0].rstrip())
        line = row[0].strip()
        if found and not marker[0].strip() and _wraps(previous, line, width):
            start, width = found.pop()[0], len(previous)
        else:
            width = 0
        found.append((start, end))
        previous = line
    return found


def _wraps(line: str, following: str, width: int) -> bool:
    """Whether a line goes on in the next. `width` is that of the line before, if that one wrapped."""
    if _GREETING.fullmatch(line) or _SIGN_OFF.fullmatch(following):
        return False
    if _SIGN_OFF.fullmatch(line) and not following[0].islower():
        return False
    if _UNFINISHED.search(line[-20:]):
        return True
    if not _ENDS.search(line[-200:]):
        return following[0].islower() or len(line) > _LONGEST_TITLE or width > 0
    # A sentence may happen to end where the line is full.
    return (
        _FULL_LINE * width <= len(line) + len(following.split(maxsplit=1)[0])
        and len(line) * _FULL_LINE <= width
    )


def _is_title(text: str, start: int, end: int) -> bool:
    """Also a greeting or a signature."""
    words = text[start:end]
    return len(words) <= _LONGEST_TITLE and len(words.split()) <= 6 and not _ENDS.search(words)
