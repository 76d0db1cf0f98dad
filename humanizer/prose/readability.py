"""How hard a text is to read."""

import re

from humanizer.prose.sentences import sentences
from humanizer.prose.spans import Kind, blanked, protected_spans

_VOWELS = re.compile(r"i(?=[ao])(?<![tcsg]i)|[aeiouy]+")
_SILENT = re.compile(
    r"(?:[^aeiouyl]|[aeiouy]l)e$|(?:[^aeiouytdl]|[aeiouyl]l)ed$|(?:[^aeiouyscxzghl]|[aeiouy]l)es$"
)


def reading_grade(text: str) -> float | None:
    """The Flesch–Kincaid grade, with syllables estimated from spelling. None if there are no words."""
    prose = blanked(text, [span for span in protected_spans(text) if span.kind is not Kind.QUOTE], " ")
    words = re.findall(r"[a-z]+(?:['’][a-z]+)?", prose.lower())
    if not words:
        return None
    per_word = sum(map(syllables, words)) / len(words)
    return round(max(0.0, 0.39 * len(words) / len(sentences(text)) + 11.8 * per_word - 15.59), 1)


def syllables(word: str) -> int:
    return max(1, len(_VOWELS.findall(word)) - bool(_SILENT.search(word)))
