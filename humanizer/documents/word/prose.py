"""Joins a paragraph's pieces into the text that is edited, and remembers where each character came from."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate

from humanizer.documents.model import ISLAND, Island
from humanizer.documents.word.looks import Look, shows_on_spaces
from humanizer.documents.word.pieces import Piece
from humanizer.documents.word.readings import UNPRINTABLE, printable
from humanizer.prose.spans import Kind

_WORD = re.compile(r"[\w\u0300-\u036f]+(?:(?:['’\xad\u2010\u2011-]|(?<=\d)[.,](?=\d))[\w\u0300-\u036f]+)*")
_SIGNS = "+-−–±*′†‡("
"""One that begins an odd stretch belongs to the word before it, as in a charge or a negative exponent."""


class Prose:
    """A place counts characters in the pieces' joined texts; an offset counts them in `text`."""

    def __init__(self, pieces: list[Piece]) -> None:
        self.pieces = pieces
        self.starts = [0, *accumulate(len(piece.text) for piece in pieces)]
        """The place of each piece, and then of the end."""
        self.look = _dominant(pieces)
        self._joined = "".join(piece.text for piece in pieces)
        text: list[str] = []
        places: list[int] = []
        islands, at = [], 0
        for start, end, island in self._islands():
            text += [self._joined[at:start], ISLAND]
            places += range(at, start + 1)
            islands.append(island)
            at = end
        whole = "".join(text) + self._joined[at:]
        places += range(at, len(self._joined) + 1)
        self.text = whole.strip()
        self.islands = tuple(islands)
        margin = len(whole) - len(whole.lstrip())
        self.places = places[margin : margin + len(self.text) + 1]
        """By offset, up to and including that of the end."""

    @property
    def reading(self) -> str:
        readings = [*(island.reading for island in self.islands), ""]
        whole = "".join(a + b for a, b in zip(self.text.split(ISLAND), readings, strict=True))
        return " ".join(whole.split())

    def index_at(self, place: int) -> int:
        """Of the piece that holds the character at that place."""
        return bisect_right(self.starts, place) - 1

    def _islands(self) -> Iterator[tuple[int, int, Island]]:
        at = 0
        for start, end in self._fixed_words():
            yield from self._objects(at, start)
            yield start, end, Island(Kind.TERM, printable(self._joined[start:end]).replace("\xad", "") or "-")
            at = end
        yield from self._objects(at, len(self._joined))

    def _objects(self, start: int, end: int) -> Iterator[tuple[int, int, Island]]:
        for match in UNPRINTABLE.finditer(self._joined, start, end):
            island = self.pieces[self.index_at(match.start())].island
            yield match.start(), match.end(), island or Island(Kind.CODE, printable(match[0]))

    def _fixed_words(self) -> list[tuple[int, int]]:
        """The odd stretches as whole words, joined where only spaces part them."""
        stretches = list(self._odd_stretches())
        words = [word.span() for word in _WORD.finditer(self._joined)] if stretches else []

        def word_around(place: int) -> tuple[int, int]:
            index = bisect_right(words, (place, 0)) - 1
            return words[index] if index >= 0 and place < words[index][1] else (place, place)

        fixed: list[tuple[int, int]] = []
        for start, end in stretches:
            if start and self._joined[start] in _SIGNS and self._joined[start - 1].isalnum():
                start -= 1
            start, end = word_around(start)[0], word_around(end)[1]
            if fixed and not self._joined[fixed[-1][1] : start].strip():
                start = fixed.pop()[0]
            fixed.append((start, end))
        return fixed

    def _odd_stretches(self) -> Iterator[tuple[int, int]]:
        for piece, start in zip(self.pieces, self.starts, strict=False):
            if piece.island or (piece.look is not None and piece.look == self.look):
                continue
            if words := piece.look is not None and piece.text.strip():
                start += piece.text.index(words)
                yield start, start + len(words)
            elif piece.look is None or shows_on_spaces(piece.look ^ self.look):
                yield start, start + len(piece.text)


def _dominant(pieces: list[Piece]) -> Look:
    sizes: Counter[Look] = Counter()
    for piece in pieces:
        if piece.look is not None:
            sizes[piece.look] += len("".join(piece.text.split()))
    return max(sizes, key=sizes.__getitem__, default=frozenset())
