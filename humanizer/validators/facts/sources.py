"""Citations and cross-references are kept, each with its claim."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from humanizer.validators.facts.findings import Finding, difference, failed, quoted
from humanizer.validators.facts.marks import Mark
from humanizer.validators.facts.owners import swapped_apart
from humanizer.validators.facts.passage import Passage, Word
from humanizer.validators.facts.pointers import AUTHOR_YEAR
from humanizer.validators.facts.words import folded, listed, stem

_COAUTHOR = re.compile(r"\b([A-ZÀ-ÖØ-ÞĀ-Ž][^\W\d_]{2,30}),? (?:and|&) $")
_REACH = 60
_MOST = 150


def check_citations(original: Passage, rewrite: Passage) -> Iterator[Finding]:
    yield from _check("citation", original, original.citations, rewrite, rewrite.citations)
    lost, added = _coauthors(original, rewrite), _coauthors(rewrite, original)
    if lost or added:
        yield failed(difference("author", lost, added))


def check_references(original: Passage, rewrite: Passage) -> Iterator[Finding]:
    yield from _check("reference", original, original.references, rewrite, rewrite.references)


def _check(
    what: str, original: Passage, before: Sequence[Mark], rewrite: Passage, after: Sequence[Mark]
) -> Iterator[Finding]:
    lost, added = _missing(original, before, rewrite, after), _missing(rewrite, after, original, before)
    if lost or added:
        yield failed(difference(what, lost, added))
    old, new = _claims(original, before), _claims(rewrite, after)
    for key in [key for key in old if key in new][:_MOST]:
        if _moved(original, old[key], rewrite, new[key]) or _moved(rewrite, new[key], original, old[key]):
            yield failed(f"The {what} {quoted(key)} no longer goes with the same claims.")
    for first, second in swapped_apart(original, before, rewrite, after):
        yield failed(f"The {what}s {quoted(first.key)} and {quoted(second.key)} have changed places.")


def _missing(passage: Passage, marks: Sequence[Mark], other: Passage, others: Sequence[Mark]) -> list[str]:
    kept = {mark.key for mark in others}
    return [mark.key for mark in marks if mark.key not in kept and not _is_told(mark, other)]


def _is_told(mark: Mark, other: Passage) -> bool:
    """Whether "Smith (2020)" is there as "in 2020, Smith"."""
    if mark.role != AUTHOR_YEAR or not other.counts[mark.key[-4:]]:
        return False
    author = stem(folded(mark.key.split()[0].split("-")[0]))
    years = (quantity for quantity in other.quantities if str(quantity.value) == mark.key[-4:])
    return any(author in other.sentence_stems[other.sentence_at(year.start)] for year in years)


def _coauthors(passage: Passage, other: Passage) -> list[str]:
    """Those that the other text lacks. A citation's key has only the name beside the year."""
    starts = (mark.start for mark in passage.citations if mark.role == AUTHOR_YEAR)
    found = (_COAUTHOR.search(passage.prose, max(0, start - 40), start) for start in starts)
    return [match[1] for match in found if match and stem(match[1]) not in other.stems]


Claim = tuple[set[str], set[str]]
"""The stems of the nearest clause, and of all that the mark may stand for."""


def _claims_of(claims: list[Claim]) -> list[set[str]]:
    return [whole for _, whole in claims]


def _claims(passage: Passage, marks: Sequence[Mark]) -> dict[str, list[Claim]]:
    own = {position for mark in marks for position in range(mark.start, mark.end)}
    found: dict[str, list[Claim]] = {}
    for mark in marks[: _MOST * 4]:
        before, after = (
            _stretch(words, own) for words in (passage.before(mark, _REACH), passage.after(mark, _REACH))
        )
        # A mark in brackets follows its claim. One that is part of the sentence may also lead it.
        written = passage.prose[max(0, mark.start - 80) : mark.start + 1]
        is_aside = written.count("(") + written.count("[") > written.count(")") + written.count("]")
        is_aside = is_aside or not written[-1].isalpha()
        if is_aside and len(before) >= 2:
            rest = list(takewhile(lambda word, near=before[0]: word.clause == near.clause, after))  # type: ignore[misc]
            near, whole = _clause(before), before + rest
        else:
            near, whole = _clause(after or before), before + after
        if not whole and (sentence := passage.sentence_at(mark.start)):
            found.setdefault(mark.key, []).append((passage.sentence_stems[sentence - 1],) * 2)
            continue
        found.setdefault(mark.key, []).append(({word.stem for word in near}, {word.stem for word in whole}))
    return found


def _stretch(words: list[Word], own: set[int]) -> list[Word]:
    """The content words up to the next mark that has a claim of its own."""
    found: list[Word] = []
    for word in words:
        if word.start in own and len(found) >= 2:
            break
        if word.stem and word.start not in own and word.stem not in _reporting():
            found.append(word)
    return found


def _reporting() -> set[str]:
    return {stem(word) for word in listed("claims", "reporting")}


def _clause(words: list[Word]) -> list[Word]:
    """The nearest words, to the end of a clause that has at least three."""
    clause = words[min(2, len(words) - 1)].clause if words else 0
    return [word for index, word in enumerate(words) if index < 3 or word.clause == clause]


def _moved(passage: Passage, claims: list[Claim], other: Passage, others: list[Claim]) -> bool:
    """Whether one of the claims is still made in the other text, but with no such mark."""
    covered = set().union(*_claims_of(others))
    for near, _ in claims:
        # Words that the text uses throughout say nothing about the place.
        telling = {word for word in near if word in other.stems}
        telling = {
            word for word in telling if max(passage.stems[word], other.stems[word]) <= len(others)
        } or telling
        elsewhere = telling - covered
        if len(elsewhere) >= 2 and len(elsewhere) >= 0.75 * len(telling):
            return True
    return False
