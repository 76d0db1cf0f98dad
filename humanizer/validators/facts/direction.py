"""What rose has not fallen, and what came before has not come after."""

from collections.abc import Iterator
from functools import cache

from humanizer.tables import table
from humanizer.validators.facts import cues
from humanizer.validators.facts.findings import Finding, failed, quoted, review
from humanizer.validators.facts.marks import Mark
from humanizer.validators.facts.owners import swapped
from humanizer.validators.facts.passage import Passage
from humanizer.validators.facts.words import entries, phrases, stem

Ends = tuple[frozenset[str], frozenset[str]]

_SIGNED = ("amount", "sign", "balance")
_COMPARING = ("than", "compared", "versus", "vs", "relative")


def check_direction(original: Passage, rewrite: Passage) -> Iterator[Finding]:
    for ends in _axes():
        if not all(any(word in original.stems or word in rewrite.stems for word in end) for end in ends):
            continue
        before, after = [_marks(original, end) for end in ends], [_marks(rewrite, end) for end in ends]
        left = [cues.unpaired(original, old, rewrite, new) for old, new in zip(before, after, strict=True)]
        for lost, added in ((left[0][0], left[1][1]), (left[1][0], left[0][1])):
            yield from _reversed(original, lost, rewrite, added)
        sides = [
            [Mark(m.start, m.end, str(end)) for end in (0, 1) for m in side[end]] for side in (before, after)
        ]
        for first, second in swapped(original, sides[0], rewrite, sides[1]):
            both = f"{quoted(original.wording(first))} and {quoted(original.wording(second))}"
            yield review(f"The words {both} seem to have changed places.")


def opposites(word: str) -> frozenset[str]:
    """Of a stem, as stems."""
    return frozenset().union(*(ends[1 - end] for ends in _axes() for end in (0, 1) if word in ends[end]))


@cache
def _axes() -> list[Ends]:
    return [_ends(name) for name in table("facts_claims")["opposites"]]


@cache
def _ends(name: str) -> Ends:
    up, down = table("facts_claims")["opposites"][name]
    return frozenset(map(stem, entries(up))), frozenset(map(stem, entries(down)))


def _marks(passage: Passage, end: frozenset[str]) -> list[Mark]:
    words = (word for word in passage.words if word.stem in end and passage.claims[word.start] != "\0")
    words = (word for word in words if not phrases("claims", "undirected").match(passage.prose, word.start))
    return [Mark(word.start, word.end, word.stem) for word in words][: cues.MOST // 4]


def _reversed(original: Passage, lost: list[Mark], rewrite: Passage, added: list[Mark]) -> Iterator[Finding]:
    for old in lost:
        for new in added:
            was, now = cues.neighbours(original, old), cues.neighbours(rewrite, new)
            shared = cues.nearby(original, old, 2, 2) & cues.nearby(rewrite, new, 2, 2)
            if not shared or _is_negated(original, old) != _is_negated(rewrite, new):
                continue
            if _is_converse(original, old, rewrite, new):
                continue
            message = f"{quoted(original.wording(old, 2, 2))} became {quoted(rewrite.wording(new, 2, 2))}."
            is_certain = (was == now and all(was)) or _is_all_that_changed(original, old, rewrite, new)
            yield (failed if is_certain else review)(f"The direction changed: {message}")


def _is_all_that_changed(original: Passage, old: Mark, rewrite: Passage, new: Mark) -> bool:
    """A rise became a fall, and no new word or turned comparison can make up for it."""
    if not any(old.key in end for name in _SIGNED for end in _ends(name)):
        return False
    if _standard(original, old) != _standard(rewrite, new):
        return False
    near = cues.nearby(rewrite, new, 3, 3)
    return len(near) >= 3 and near <= original.sentence_stems[original.sentence_at(old.start)]


def _standard(passage: Passage, mark: Mark) -> list[str]:
    """What it is compared with, as the stems of a few words."""
    words = [*reversed(passage.before(mark)), *passage.after(mark)]
    pivots = [at for at, word in enumerate(words) if word.text.lower() in _COMPARING]
    following = words[pivots[0] + 1 :] if pivots else []
    return [word.stem for word in following if word.stem and word.clause == following[0].clause][:3]


def _is_negated(passage: Passage, mark: Mark) -> bool:
    return any(word.text.lower() in ("not", "no", "never", "t", "cannot") for word in passage.before(mark, 3))


def _is_converse(original: Passage, old: Mark, rewrite: Passage, new: Mark) -> bool:
    """ "A is higher than B" says what "B is lower than A" says."""

    def sides(passage: Passage, mark: Mark) -> tuple[set[str], set[str]]:
        following = passage.after(mark, 16)
        pivot = next((index for index, word in enumerate(following) if word.text == "than"), 0)
        first = {word.stem for word in (*passage.before(mark), *following[:pivot])} - {""}
        second = {word.stem for word in following[pivot:]} - {""}
        return first - second, second - first

    (first, second), (new_first, new_second) = sides(original, old), sides(rewrite, new)
    if {old.key, new.key} & {stem("before"), stem("after")} and cues.neighbours(rewrite, new)[1] in first:
        return True
    return bool(first & new_second and second & new_first)
