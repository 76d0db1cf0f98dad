"""A place in a text that states something: a number, a citation, a direction."""

from collections.abc import Iterable
from dataclasses import dataclass

BLANK = "\0"


@dataclass(eq=False)
class Mark:
    start: int
    end: int
    key: str
    """The same for all wordings of one thing."""
    role: str = ""
    """What it is in its phrase, such as the `from` of a range."""


def without(text: str, places: Iterable[tuple[int, int]]) -> str:
    """The text with those places blanked, so that positions stay as they are."""
    characters = list(text)
    for start, end in places:
        characters[start:end] = BLANK * (end - start)
    return "".join(characters)
