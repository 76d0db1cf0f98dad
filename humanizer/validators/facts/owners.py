"""Tells when two marks have changed places: "A scored 5 and B 7" against "A scored 7 and B 5".

Each mark gets the words around it, weighted by nearness. For two marks, a word leans to one or the other.
They are swapped if words have changed sides for both, and have done so more than they have stayed. Asking
it of both is what lets a shared phrase ("had a mean age of") pass to whichever comes first.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from humanizer.validators.facts.contexts import ATTACHED, REACH, Weights, contexts, shortened
from humanizer.validators.facts.marks import Mark
from humanizer.validators.facts.passage import Passage

Sides = tuple[float, float]

_WITHIN_A_LIST = re.compile(r"[ ,;()\[\]]{0,6}(?:(?:and|or|&)[ (\[]{1,3})?")
_NEIGHBOURS = 8


def swapped(
    original: Passage, before: Sequence[Mark], rewrite: Passage, after: Sequence[Mark]
) -> Iterator[tuple[Mark, Mark]]:
    """Pairs of the original's marks. Marks with one key count as one."""
    old, new = contexts(original, before), contexts(rewrite, after)
    ordered = sorted(before, key=lambda mark: mark.start)
    marks = [mark for mark in {mark.key: mark for mark in ordered}.values() if mark.key in new]
    lists = _plain_lists(original, before), _plain_lists(rewrite, after)
    twins = {mark.key: mark for mark in sorted(after, key=lambda mark: mark.start)}
    for index, first in enumerate(marks):
        for second in marks[index + 1 : index + 1 + _NEIGHBOURS]:
            was, now = (_leanings(side[first.key], side[second.key]) for side in (old, new))
            is_close = original.sentence_at(first.start) == original.sentence_at(second.start)
            one, other = twins[first.key], twins[second.key]
            in_order = (first.start < second.start) == (one.start < other.start)
            if in_order and all(side.get(first.key, set()) & side.get(second.key, set()) for side in lists):
                continue
            inner = _between(original, first, second) | _between(rewrite, one, other)
            has_moved = _owners_moved(was, now, inner, in_order)
            if (has_moved and in_order) or (not has_moved and _changed_sides(was, now, is_close)):
                yield first, second


def swapped_apart(
    original: Passage, before: Sequence[Mark], rewrite: Passage, after: Sequence[Mark]
) -> Iterator[tuple[Mark, Mark]]:
    """The same, for things whose order within one list means nothing, such as citations."""
    old, new = _list_numbers(original, before), _list_numbers(rewrite, after)
    for first, second in swapped(original, before, rewrite, after):
        if not any(lists[first.key] & lists[second.key] for lists in (old, new)):
            yield first, second


def _list_numbers(passage: Passage, marks: Sequence[Mark]) -> dict[str, set[int]]:
    found: dict[str, set[int]] = {}
    number = end = 0
    for mark in sorted(marks, key=lambda mark: mark.start):
        number += mark.start > end and not _WITHIN_A_LIST.fullmatch(passage.prose, end, mark.start)
        found.setdefault(mark.key, set()).add(number)
        end = mark.end
    return found


def _plain_lists(passage: Passage, marks: Sequence[Mark]) -> dict[str, set[int]]:
    """Lists whose entries share all their words, since the sentence has no second list to name owners."""
    joints = Counter(word.sentence for word in passage.words if word.text == "and")
    return _list_numbers(passage, [mark for mark in marks if joints[passage.sentence_at(mark.start)] < 2])


def _leanings(first: Weights, second: Weights) -> Weights:
    return {word: first.get(word, 0) - second.get(word, 0) for word in first.keys() | second.keys()}


def _between(passage: Passage, one: Mark, other: Mark) -> set[str]:
    start, end = passage.index_at(min(one.end, other.end)), passage.index_at(max(one.start, other.start))
    return {shortened(word.stem) for word in passage.words[start:end]} if end - start < REACH else set()


def _evidence(was: Weights, now: Weights) -> tuple[Sides, Sides]:
    """For each of the two marks, the weight of the words that stayed with it and of those that crossed."""

    def total(old_side: int, new_side: int) -> float:
        shared = (min(lean * old_side, now.get(word, 0) * new_side) for word, lean in was.items())
        best = sorted((weight for weight in shared if weight > 0), reverse=True)
        return sum(weight * 0.3**rank for rank, weight in enumerate(best[:3]))

    return (total(1, 1), total(-1, -1)), (total(1, -1), total(-1, 1))


def _owners_moved(was: Weights, now: Weights, inner: set[str], in_order: bool) -> bool:
    """Whether the owners are named in the other order, which is a swap unless the marks moved with them.

    What opens and closes a sentence ("the mean was", "at baseline") stays in place whoever is named, and
    would outweigh the owners. One of those stands between the marks, among the `inner` words.
    """
    step = 1 if in_order else -1
    fixed, moved = _evidence(was, now)[::step]
    inner_fixed, inner_moved = _evidence({word: was[word] for word in inner & was.keys()}, now)[::step]
    is_anchored = max(fixed) >= ATTACHED - 0.1
    return min(moved) > 0.35 * max(1, min(fixed)) and max(inner_moved) > max(inner_fixed) and not is_anchored


def _changed_sides(was: Weights, now: Weights, is_close: bool) -> bool:
    stayed, crossed = _evidence(was, now)
    if min(crossed) > 0.25 and min(crossed) > 1.25 * min(stayed):
        return True
    # What two marks share stands with the first, so the words of the second are its own.
    if is_close and crossed[1] > 0.6 and stayed[1] < 0.1 and crossed[1] > 0.6 * stayed[0]:
        return True
    return max(crossed) > 0.55 and max(stayed) < 0.15
