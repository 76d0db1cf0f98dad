"""Counts what the detector weighs: words, pairs of words, stock wording, habits and marks."""

import hashlib
import json
import math
import re
import statistics
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import pairwise, product

from humanizer.detector.marks import marks, spread
from humanizer.prose.sentences import sentences
from humanizer.prose.spelling import american
from humanizer.tables import table

RHYTHM = "rhythm"
_TOKEN = re.compile(r"[^\W_]+(?:['-][^\W_]+)*|[,.;:!?]")
_LONGEST_ENTRY = 5
_PASSAGE = 260
# The spread of sentence lengths, over their mean, below which a text starts to sound mechanical.
_USUAL_SPREAD = 0.35
# Between them, these have every kind of feature.
_PROBES = (
    "By delving into the data, we found a crucial, robust, and colourful result, paving the way for more. "
    * 4,
    "It rained. Then Ann said: it's 12.5 miles; "
    + "we walk and we walk " * 8
    + "home. "
    + "So far " * 12
    + "now.",
)


@dataclass(frozen=True)
class Reading:
    length: int
    """In words."""
    terms: Counter[str]
    """Words and pairs of neighbors, in lower case. Names and numbers are left out: they tell the topic."""
    wording: dict[str, str]
    """The entries of the lexicon that occur, each with the text's own spelling of it."""
    habits: dict[str, float]
    marks: dict[str, float]

    @property
    def scale(self) -> float:
        """Evidence grows with the root of the length. The constant keeps short texts from extremes."""
        return 1 / math.sqrt(self.length + 20)

    def values(self) -> dict[str, float]:
        """By feature name. A colon, which no term has between letters, sets off what is not a term."""
        counts = {term: 1 + math.log(count) for term, count in self.terms.items()}
        counts |= Counter(f"wording:{lexicon()[entry]}" for entry in self.wording)
        counts |= {f"habit:{name}": value for name, value in self.habits.items() if value}
        counts |= {f"mark:{name}": value for name, value in self.marks.items() if value}
        return {name: count * self.scale for name, count in counts.items()}


def passages(text: str) -> list[Reading]:
    """A long text is read in parts of the length that the weights were trained on."""
    words = text.split()
    size = math.ceil(len(words) / math.ceil(len(words) / _PASSAGE)) if words else 1
    return [read(" ".join(words[start : start + size])) for start in range(0, len(words), size)]


def read(text: str) -> Reading:
    """`text` is what `cleaning.prose` returned."""
    found = list(_TOKEN.finditer(text))
    written = [match[0] for match in found]
    tokens = [_token(word, before) for before, word in pairwise([".", *written])]
    terms = Counter(token for token in tokens if token[:1].isalpha())
    terms.update(f"{first} {second}" for first, second in pairwise(tokens) if first and second)
    wording = {
        " ".join(tokens[start:end]): text[found[start].start() : found[end - 1].end()]
        for start, end in _entries(tokens)
    }
    habits = {name: len(pattern.findall(text)) ** 0.7 for name, pattern in _habits().items()}
    length = sum(word[0].isalnum() for word in written)
    # An unfinished last sentence has no length to speak of.
    finished = [one for one in sentences(text) if one.rstrip("\"')").endswith((".", "!", "?"))]
    return Reading(length, terms, wording, habits | {RHYTHM: _evenness(finished)}, marks(text, finished))


@cache
def lexicon() -> dict[str, str]:
    """Every form of every entry, with its grade. An entry of two grades has the higher."""
    grades = reversed(table("detector")["wording"].items())
    return {
        " ".join(words): grade
        for grade, entries in grades
        for entry in entries.split(",")
        for words in product(*map(_forms, entry.split()))
    }


def describe(habit: str) -> str:
    rules = table("detector")
    return str((rules[RHYTHM] if habit == RHYTHM else rules["habits"][habit])["says"])


def fingerprint() -> str:
    """Changes with the table and with the way of counting, so that stale weights are noticed."""
    counted = [{name: round(value, 6) for name, value in read(text).values().items()} for text in _PROBES]
    return hashlib.sha256(json.dumps([table("detector"), counted], sort_keys=True).encode()).hexdigest()[:16]


def _entries(tokens: list[str]) -> Iterator[tuple[int, int]]:
    """Where entries of the lexicon start and end. The longest wins, and none overlap."""
    start = 0
    while start < len(tokens):
        ends = range(min(start + _LONGEST_ENTRY, len(tokens)), start, -1)
        end = next((end for end in ends if " ".join(tokens[start:end]) in lexicon()), None)
        if end:
            yield start, end
        start = end or start + 1


def _token(word: str, before: str) -> str:
    is_name = word[0].isupper() and before not in ".!?:" and word.split("'")[0] != "I"
    return "" if is_name or any(map(str.isdigit, word)) else american(word.lower())


def _forms(choices: str) -> list[str]:
    forms = []
    for choice in choices.split("/"):
        word = choice.removesuffix("+")
        forms.append(word)
        if word != choice:
            stem = word.removesuffix("e")
            plural = f"{word}es" if word.endswith(("s", "sh", "ch")) else f"{word}s"
            forms += [plural, f"{stem}ed", f"{stem}ing", f"{word}ly"]
            # "Propelled", "underpinning".
            forms += [f"{word}{word[-1]}ed", f"{word}{word[-1]}ing"]
    return forms


@cache
def _habits() -> dict[str, re.Pattern[str]]:
    return {name: re.compile(habit["pattern"]) for name, habit in table("detector")["habits"].items()}


def _evenness(finished: list[str]) -> float:
    lengths = [len(sentence.split()) for sentence in finished]
    # Short sentences of one length are how beginners write.
    if len(lengths) < 4 or statistics.mean(lengths) < 15:
        return 0.0
    return max(0.0, 1 - spread(lengths) / _USUAL_SPREAD) * 2
