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
    asks_confidence: bool = False

    def revealed(self, text: str) -> str:
        return MARK.sub(lambda found: self.readings.get(found[0], found[0]), text)

    def continuing(self, original: str, text: str) -> str:
        """A document's paragraph that begins in lower case carries on a sentence, as after a listing."""
        is_raised = self is not ALONE and original[:1].islower() and text[:2] == original[:2].capitalize()
        return original[0] + text[1:] if is_raised else text


ALONE = Surroundings()
