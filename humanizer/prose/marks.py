"""While a document's paragraph is edited, one private character stands for each of its islands."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

MARK = re.compile("[\U000f0000-\U000fffff]")
MOST_MARKS = 0x1000
_FIRST = 0xF0000


def mark(kind: int, number: int) -> str:
    return chr(_FIRST + kind * MOST_MARKS + number)


def kind_of(character: str) -> int:
    return (ord(character) - _FIRST) // MOST_MARKS


@dataclass(frozen=True)
class Surroundings:
    """What the editor knows about a paragraph besides its text. A pasted one has none."""

    readings: Mapping[str, str] = field(default_factory=dict)
    """What a reader sees in place of each mark."""
    section: str = ""
    before: str = ""
    after: str = ""
    in_document: bool = False

    def revealed(self, text: str) -> str:
        return MARK.sub(lambda found: self.readings.get(found[0], found[0]), text)


ALONE = Surroundings()
