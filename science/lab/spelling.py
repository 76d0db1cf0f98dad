"""Reads a mistyped name as the one that was meant."""

import re
from collections.abc import Iterator, Set
from string import ascii_lowercase

from science.lab.names import listed, stem

_SHORTEST, _LONG = 5, 9


def respelled(name: str, wanted: Set[str], known: Set[str]) -> str:
    """With each word that is not `known`, and is one slip from just one of `wanted`, put right."""

    def meant(match: re.Match[str]) -> str:
        word = match[0].lower()
        if len(word) < _SHORTEST or stem(word) in known or word in listed("fillers"):
            return match[0]
        near = {stem(each): each for each in _slips(word) if stem(each) in wanted}
        return near.popitem()[1] if len(near) == 1 else match[0]

    return re.sub(r"[A-Za-z]+", meant, name)


def _slips(word: str) -> Iterator[str]:
    """Reflection, adsorption and nitrite are no slips: the start stays, and so do a short word's letters."""
    for at in range(2, len(word) + 1):
        start, end = word[:at], word[at:]
        yield start + end[1:]
        yield start + end[1:2] + end[:1] + end[2:]
        for letter in ascii_lowercase:
            yield start + letter + end
            if len(word) >= _LONG:
                yield start + letter + end[1:]
