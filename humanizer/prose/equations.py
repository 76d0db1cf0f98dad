"""Finds equations that are typed without any markup, such as E = 0.5*m*v^2."""

import re
from collections.abc import Iterator

_WORD = re.compile(r"[^\s\0]+")
_RELATION = re.compile("[=≈∝≡→⇌]|->")
_OPERATORS = tuple("=≈∝≡→⇌+−-*/^·×<>≤≥")
_PRODUCT = re.compile(r"[\w)]\*{1,2}[(A-Za-zα-ω]")
# As in "n = 12" or "p=0.03". Numbers stay in the text, where they are verified.
_ONE_VALUE = re.compile(r"[^=≈]*[=≈] ?[-−+~]?[$€£]?[\d.,]+(?:[eE][-+]?\d+| ?[×x] ?10\S*)?[%°a-zA-Zµ]{0,3}")


def plain_equations(text: str) -> Iterator[tuple[int, int]]:
    if not (_RELATION.search(text) or "*" in text):
        return
    for start, end in _runs(text):
        start, end = _trimmed(text, start, end)
        run = text[start:end]
        related = _RELATION.search(run[1:-1]) and not _ONE_VALUE.fullmatch(run)
        if (related or (_PRODUCT.search(run) and run[0] != "*")) and re.search(r"[^\W\d]", run):
            yield start, end


def _runs(text: str) -> Iterator[tuple[int, int]]:
    """Stretches of words on one line that operators join."""
    start = end = 0
    previous = ""
    for word in _WORD.finditer(text):
        joined = _is_operator(previous) or _is_operator(word[0]) or previous.endswith("=")
        if not (joined and text[end : word.start()] == " " and not previous.endswith((",", ";", "."))):
            if end:
                yield start, end
            start = word.start()
        end, previous = word.end(), word[0]
    if end:
        yield start, end


def _is_operator(word: str) -> bool:
    return 0 < len(word) <= 2 and word != "--" and all(char in _OPERATORS for char in word)


def _trimmed(text: str, start: int, end: int) -> tuple[int, int]:
    """Without the sentence's own punctuation and brackets."""
    unclosed = text.count("(", start, end) - text.count(")", start, end)
    while end > start and (text[end - 1] in ".,;:!?\"”'" or (text[end - 1] == ")" and unclosed < 0)):
        unclosed += text[end - 1] == ")"
        end -= 1
    while start < end and (text[start] in '"“' or (text[start] == "(" and unclosed > 0)):
        unclosed -= text[start] == "("
        start += 1
    if end - start > 2 and re.fullmatch(r"\([^()]*\)", text[start:end]):
        return start + 1, end - 1
    return start, end
