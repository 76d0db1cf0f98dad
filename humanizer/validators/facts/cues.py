"""Finds cue words, such as "not" or "may", and whether the other text has one at the same claim."""

import re
from collections import Counter
from collections.abc import Sequence

from humanizer.validators.facts.marks import Mark
from humanizer.validators.facts.passage import Passage

MOST = 200
"""Cues that are looked at in one text. Comparing them takes the square of this."""


def find(pattern: re.Pattern[str], text: str, key: str = "") -> list[Mark]:
    return [Mark(*match.span(), key or match[0].lower()) for match in pattern.finditer(text)][:MOST]


def nearby(passage: Passage, mark: Mark, before: int = 3, after: int = 4) -> set[str]:
    """The stems of the nearest content words."""
    earlier = [word.stem for word in passage.before(mark) if word.stem][:before]
    return {*earlier, *[word.stem for word in passage.after(mark) if word.stem][:after]}


def neighbours(passage: Passage, mark: Mark) -> tuple[str, str]:
    """The stem of the content word on either side."""
    sides = passage.before(mark), passage.after(mark)
    before, after = (next((word.stem for word in side if word.stem), "") for side in sides)
    return before, after


def counterparts(passage: Passage, mark: Mark, other: Passage) -> set[int]:
    """The sentences of the other text that say what is said at the mark."""
    if len(other.sentences) == 1:
        return {0}
    near, whole = nearby(passage, mark), passage.sentence_stems[passage.sentence_at(mark.start)]
    scores = Counter(
        {
            index: 3 * len(near & stems) + len(whole & stems)
            for index, stems in enumerate(other.sentence_stems)
        }
    )
    best = max(scores.values())
    return {index for index, score in scores.items() if score >= 0.7 * best}


def answered(passage: Passage, mark: Mark, other: Passage, others: Sequence[Mark]) -> bool:
    places = counterparts(passage, mark, other) if others else set()
    return any(other.sentence_at(cue.start) in places for cue in others)


def unpaired(
    original: Passage, before: Sequence[Mark], rewrite: Passage, after: Sequence[Mark]
) -> tuple[list[Mark], list[Mark]]:
    """What is left of each side when cues at the same claim are paired off, the closest first."""
    contexts = [
        (new, nearby(rewrite, new), neighbours(rewrite, new), rewrite.sentence_at(new.start)) for new in after
    ]
    ranked = []
    for old in before:
        near, (tail, head), places = (
            nearby(original, old),
            neighbours(original, old),
            counterparts(original, old, rewrite),
        )
        ranked += [
            (len(near & words) + 2 * (head == beside[1]) + (old.key == new.key) / 2, old, new)
            for new, words, beside, sentence in contexts
            if sentence in places or len(near & words) + (tail == beside[0]) >= 3
        ]
    lost, added = dict.fromkeys(before), dict.fromkeys(after)
    for _, old, new in sorted(ranked, key=lambda entry: -entry[0]):
        if old in lost and new in added:
            del lost[old], added[new]
    return list(lost), list(added)
