"""Cuts a text into claims, and finds the sentences of the other text that could bear each one out."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from humanizer.prose.sentences import sentences
from humanizer.validators.filler import plain

_BREAKS = (re.compile(r"[;:] "), re.compile(", "), re.compile(" "))


@dataclass(frozen=True)
class Claim:
    sentence: str
    """As it was written, for messages."""
    text: str
    """As the models read it."""


def claims(text: str, fits: Callable[[str], bool]) -> list[Claim]:
    """One for each sentence that says something, or several where a sentence is too long for the model."""
    found = []
    for sentence in sentences(text):
        if said := plain(sentence):
            parts = list(_pieces(said, fits))
            found += [Claim(sentence if len(parts) == 1 else part, part) for part in parts]
    return found


def passages(index: int, similarity: Sequence[Sequence[float]]) -> list[list[int]]:
    """Sets of the other text's sentences to try as the premise of claim `index`, the likeliest first."""
    row = similarity[index]
    ranked = sorted(range(len(row)), key=lambda j: -row[j])
    best = ranked[0]
    # The parts of a sentence that was split are each nearer to it than to any other.
    parts = {best, *(j for j in ranked if row[j] >= max(other[j] for other in similarity))}
    # Neighbours say what "it" is, and hold the parts of a split that have little in common with the whole.
    around = {k for j in parts for k in (j - 1, j, j + 1) if 0 <= k < len(row)}
    tries = dict.fromkeys(tuple(sorted(chosen)) for chosen in (parts, {best}, around | set(ranked[:2])))
    return [list(chosen) for chosen in tries]


def _pieces(text: str, fits: Callable[[str], bool]) -> Iterator[str]:
    if len(text) < 2 or fits(text):
        yield text
        return
    cut = middle = len(text) // 2
    for pattern in _BREAKS:
        if ends := [m.end() for m in pattern.finditer(text) if abs(m.end() - middle) < middle / 2]:
            cut = min(ends, key=lambda end: abs(end - middle))
            break
    yield from _pieces(text[:cut].strip(), fits)
    yield from _pieces(text[cut:].strip(), fits)
