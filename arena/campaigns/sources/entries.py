"""One hypothesis of a list, and the names under which people keep its parts."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from arena.errors import Refusal
from arena.text import clean, clip, hypothesis_text

MAX_LABEL_LENGTH = 80

# The first that a file has is the one that is read.
TEXT_NAMES = (
    *("text", "hypothesis text", "hypothesis", "hypotheses", "idea", "ideas", "claim", "claims"),
    *("statement", "hypothese", "hypothèse", "hipótesis", "proposal", "description"),
)
LABEL_NAMES = ("id", "hypothesis id", "idea id", "#", "no", "nr", "number", "ref", "key", "name")


class Entry(NamedTuple):
    label: str | None
    text: str
    where: str
    """Such as "Row 7"."""
    fields: dict[str, object]
    """Its other columns or keys, by their names in lower case."""
    error: str = ""
    """Why it cannot be used."""


def entry(
    label: object, text: str, where: str, fields: dict[str, object] | None = None, error: str = ""
) -> Entry:
    name = None if label is None else clip(str(label), MAX_LABEL_LENGTH) or None
    if not error and not any(char.isalnum() for char in clean(text)):
        error = "It has no text. Write the hypothesis there, or delete it."
    try:
        text = clip(text, 200) if error else hypothesis_text(text)
    except Refusal as refusal:
        text, error = clip(text, 200), str(refusal)
    return Entry(name, text, where, fields or {}, error)


def position(names: Sequence[str], wanted: Sequence[str]) -> int | None:
    """Of the best of the `wanted` names, however it is dressed: `Hypothesis_Text`, `**Idea** (required)`."""
    bare = [" ".join(re.findall(r"[^\W_]+|#", re.sub(r"\([^()]*\)", "", n[:80].lower()))) for n in names]
    return next((bare.index(name) for name in wanted if name in bare), None)
