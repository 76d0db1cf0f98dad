"""Ties each character of a block to the stretch of the file that it came from."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from humanizer.documents.model import ISLAND, Block, Island, Role
from humanizer.prose.spans import Kind

_WORD = re.compile(r"[^\W\d_]{2}")
_UNPRINTABLE = rf"\0-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029{ISLAND}"
_SPECIAL = re.compile(rf"(?P<space>[ \t\n]{{2,}}|[\t\n])|[{_UNPRINTABLE}]")
_BIBLIOGRAPHY = re.compile(r"(?i)[\d. ]*(?:references|bibliography|(?:works|literature) cited)")
_LONGEST_READING = 2000


class Piece(NamedTuple):
    start: int
    end: int
    text: str
    """The same characters as in the file; or one that stands for them all; or none, for a comment."""
    island: Island | None = None


class Passage(NamedTuple):
    block: Block
    pieces: Sequence[Piece]


def island(start: int, end: int, kind: Kind, reading: str) -> Piece:
    reading = " ".join(re.sub(f"[{_UNPRINTABLE}]", " ", reading[:_LONGEST_READING]).split())
    return Piece(start, end, ISLAND, Island(kind, reading or "…"))


def literal(text: str, start: int, end: int) -> Iterator[Piece]:
    """A stretch without markup. Each run of white space reads as one space."""
    for match in _SPECIAL.finditer(text, start, end):
        if start < match.start():
            yield Piece(start, match.start(), text[start : match.start()])
        yield Piece(*match.span(), " ") if match["space"] else island(*match.span(), Kind.CODE, "")
        start = match.end()
    if start < end:
        yield Piece(start, end, text[start:end])


def passage(pieces: Sequence[Piece], role: Role, section: tuple[str, ...]) -> Passage | None:
    """Without the space at its ends. A list of references, or a stretch with no word, gives none."""
    if section and _BIBLIOGRAPHY.fullmatch(section[-1]):
        return None
    kept: list[Piece] = []
    for piece in pieces:
        if not kept:
            rest = piece.text.lstrip()
            if rest:
                kept.append(piece._replace(start=piece.start + len(piece.text) - len(rest), text=rest))
        else:
            kept.append(piece)
    while kept and not kept[-1].text.strip():
        kept.pop()
    if kept:
        last, rest = kept[-1], kept[-1].text.rstrip()
        kept[-1] = last._replace(end=last.end - len(last.text) + len(rest), text=rest)
    text = "".join(piece.text for piece in kept)
    if not _WORD.search(text):
        return None
    return Passage(Block(text, tuple(piece.island for piece in kept if piece.island), role, section), kept)


class Outline:
    """The headings that the reader stands under."""

    def __init__(self) -> None:
        self._headings: list[tuple[int, str]] = []

    def enter(self, level: int, title: str) -> None:
        self._headings = [*(heading for heading in self._headings if heading[0] < level), (level, title)]

    @property
    def section(self) -> tuple[str, ...]:
        return tuple(title for _, title in self._headings if title)
