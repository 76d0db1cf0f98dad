"""Tells which texts say the same. One word can make another hypothesis, so code alone merges little."""

import re
from dataclasses import dataclass
from typing import Self

ALIKE = 0.45
"""The share of words in common from which a model is asked."""

_TOKEN = re.compile(r"\d+(?:[.,]\d+)*|[^\W\d_]+|[-+*/^=<>≤≥≈%°]")
_IDLE = frozenset(("a", "an", "the", "that", "will", "would", "should", "is", "are", "be"))
_OPENING = re.compile(r"(?i)^\W*(?:(?:we|i) (?:hypothesi[sz]e|propose|predict|expect)|hypothesis ?\d*:)")
_EQUATION = re.compile(r"[^\W\d]\w* ?= ?\S*[^\W\d]\S*[*/^·]\S*[^\s,.;]")


@dataclass(frozen=True)
class Wording:
    text: str
    sentences: frozenset[tuple[str, ...]]
    words: frozenset[str]
    equations: frozenset[str]

    @classmethod
    def of(cls, text: str) -> Self:
        parts = re.split(
            r"(?<=[.!?])\s+", re.sub(r"(?<=[^\W\d]{2})-(?=[^\W\d]{2})", " ", _OPENING.sub("", text))
        )
        sentences = frozenset(filter(None, map(_tokens, parts)))
        words = frozenset(token for sentence in sentences for token in sentence if len(token) > 3)
        return cls(text, sentences, words, frozenset(e.replace(" ", "") for e in _EQUATION.findall(text)))

    def says(self, other: "Wording") -> bool:
        """The same sentences, but for their order, articles, plurals, case and spacing."""
        return self.sentences == other.sentences

    def likeness(self, other: "Wording") -> float:
        """None where their equations differ, since only one of the two may be right."""
        if self.equations and other.equations and self.equations != other.equations:
            return 0.0
        return len(self.words & other.words) / max(len(self.words | other.words), 1)


def _tokens(sentence: str) -> tuple[str, ...]:
    tokens = _TOKEN.findall(sentence)
    # Case tells mW from MW, and the symbol A from an article.
    folded = (t.lower().removesuffix("s") if len(t) > 3 else t for t in tokens)
    kept = (t for at, t in enumerate(folded) if (t.lower() if at == 0 or len(t) > 1 else t) not in _IDLE)
    return tuple(t.lower() if at == 0 and len(t) > 1 else t for at, t in enumerate(kept))
