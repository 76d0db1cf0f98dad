"""What changed between two texts, word by word."""

import re
from difflib import SequenceMatcher
from typing import Literal, NamedTuple


class Piece(NamedTuple):
    kind: Literal["same", "removed", "added"]
    text: str


def word_diff(old: str, new: str) -> list[Piece]:
    """Without the added pieces they spell `old`, and without the removed ones `new`."""
    before, after = _words(old), _words(new)
    pieces: list[Piece] = []
    # Leaving out the commonest words keeps a long text fast, at the price of a coarser diff.
    matcher = SequenceMatcher(None, before, after, autojunk=len(before) > 1500)
    for change, i1, i2, j1, j2 in matcher.get_opcodes():
        was, now = "".join(before[i1:i2]), "".join(after[j1:j2])
        pieces += [Piece("same", was)] if change == "equal" else [Piece("removed", was), Piece("added", now)]
    return [piece for piece in pieces if piece.text]


def words_changed(old: str, new: str) -> int:
    """How many words a person would have to delete, insert or replace."""
    before, after = (re.findall(r"\w+", text.lower()) for text in (old, new))
    changes = SequenceMatcher(None, before, after, autojunk=len(before) > 1500).get_opcodes()
    return sum(max(i2 - i1, j2 - j1) for change, i1, i2, j1, j2 in changes if change != "equal")


def _words(text: str) -> list[str]:
    """Each with the space before it, so that spaces alone never match."""
    return re.findall(r"\s*+(?:\w+(?:['’.,-]\w+)*|\S)|\s+", text)
