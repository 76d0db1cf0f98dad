"""The words around each mark, weighted by how surely they say whose it is."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, takewhile

from humanizer.validators.facts.marks import Mark
from humanizer.validators.facts.passage import Passage, Word
from humanizer.validators.facts.words import listed

Weights = dict[str, float]

_PARALLEL = re.compile(r"[^#]* and(?: [^#\s]+){1,3} (?:were|are) #(?: , #)*(?: ,)? and #")
REACH = 24
_PER_WORD, _PER_MARK, _PER_BREAK, ATTACHED, _ROLE = 0.9, 0.5, 0.25, 1.6, 1.8
_ROLES = ("from", "to", "by", "error", "part")


def shortened(word: str) -> str:
    """So that "laparoscopic" is "laparoscopy"."""
    return word[:7] if word.isalpha() else word


def contexts(passage: Passage, marks: Sequence[Mark]) -> dict[str, Weights]:
    found: dict[str, Weights] = {}
    ordered = sorted(marks, key=lambda mark: mark.start)
    for _, group in groupby(ordered, key=lambda mark: passage.sentence_at(mark.start)):
        for mark, weights in _in_sentence(passage, list(group)):
            merged = found.setdefault(mark.key, {})
            for word, weight in weights.items():
                short = shortened(word)
                merged[short] = max(weight, merged.get(short, 0))
    return found


def _in_sentence(passage: Passage, marks: list[Mark]) -> Iterator[tuple[Mark, Weights]]:
    start, end = passage.sentences[passage.sentence_at(marks[0].start)]
    words = passage.words[passage.index_at(start) : passage.index_at(end)]
    ownerless = listed("words", "ownerless")
    places = _places([w._replace(stem="") if w.text.lower() in ownerless else w for w in words], marks)
    parts = _parts(places)
    listed_owners = _respectively(places)
    attached = {
        at: _attached(passage, places, at) for at, mark in enumerate(places) if isinstance(mark, Mark)
    }
    taken = {word for words in attached.values() for word in words}
    for index, mark in enumerate(places):
        if isinstance(mark, Mark):
            around = {
                w: n * (_PER_MARK if w in taken else 1) for w, n in _around(places, parts, index).items()
            }
            weights = listed_owners.get(mark) or around | attached[index]
            yield mark, weights | ({f"<{mark.role}>": _ROLE} if mark.role in _ROLES else {})


def _places(words: list[Word], marks: list[Mark]) -> list[Word | Mark]:
    """The sentence in order, with each mark in place of its words."""
    found: list[Word | Mark] = []
    covered = 0
    everything: list[Word | Mark] = [*marks, *words]
    for place in sorted(everything, key=lambda place: place.start):
        if isinstance(place, Mark) or place.start >= covered:
            found.append(place)
        covered = max(covered, place.end) if isinstance(place, Mark) else covered
    return found


def _parts(places: list[Word | Mark]) -> list[int]:
    """Numbers the parts of a sentence. A comma or "and" only ends a part that has a mark."""
    parts, part, has_mark, previous = [], 0, False, ""
    for place in places:
        text = place.text.lower() if isinstance(place, Word) else ""
        is_weak = text in (",", "—") or text in listed("words", "joints")
        is_strong = text == ";" or text in listed("words", "breaks") or (previous, text) == (",", "and")
        if is_strong or (is_weak and has_mark):
            part, has_mark = part + 1, False
        has_mark, previous = has_mark or isinstance(place, Mark), text
        parts.append(part)
    return parts


def _around(places: list[Word | Mark], parts: list[int], index: int) -> Weights:
    weights: Weights = {}
    for step in (-1, 1):
        weight = 1.0
        for at in range(index + step, max(-1, min(len(places), index + step * REACH)), step):
            place = places[at]
            weight *= _PER_BREAK if parts[at] != parts[at - step] else 1
            if not (name := place.key if isinstance(place, Mark) else place.stem):
                continue
            weights[name] = max(weights.get(name, 0), weight)
            weight *= _PER_MARK if isinstance(place, Mark) else _PER_WORD
    return weights


def _attached(passage: Passage, places: list[Word | Mark], index: int) -> Weights:
    """The word that a mark plainly belongs to: "12 mice", "women (45%)", "n = 12"."""
    mark = places[index]
    for word in places[max(0, index - 1) : index]:
        if (
            isinstance(word, Word)
            and word.stem
            and passage.prose[word.end : mark.start].strip() in ("(", "=")
        ):
            return {word.stem: ATTACHED}
    for word in places[index + 1 : index + 2]:
        if isinstance(word, Word) and word.stem and passage.prose[mark.end : word.start] in (" ", "-"):
            return {word.stem: ATTACHED}
    return {}


def _respectively(places: list[Word | Mark]) -> dict[Mark, Weights]:
    """The owners in "A and B scored 5 and 7, respectively"."""
    texts = [place.text.lower() if isinstance(place, Word) else "" for place in places]
    if not ("respectively" in texts or _is_parallel(places, texts)) or len(places) > 200:
        return {}
    lists = [_entries(places, texts, at) for at, text in enumerate(texts) if text == "and"]
    found: dict[Mark, Weights] = {}
    for index, values in enumerate(lists):
        others = sorted(range(len(lists)), key=lambda other: abs(other - index))[1:3]
        marks = [[place for place in entry if isinstance(place, Mark)] for entry in values]
        marks = list(takewhile(bool, marks))
        for owners in (lists[other] for other in others if len(lists[other]) >= len(marks) > 1):
            for entry, owner in zip(marks, owners, strict=False):
                names = [place.key if isinstance(place, Mark) else place.stem for place in owner]
                for mark in entry:
                    found.setdefault(mark, {}).update(
                        {n: 0.6**rank for rank, n in enumerate(filter(None, names))}
                    )
    return found


def _is_parallel(places: list[Word | Mark], texts: list[str]) -> bool:
    """ "A and B were 5 and 7" needs no "respectively"."""
    shape = " ".join(
        "#" if isinstance(place, Mark) else text for place, text in zip(places, texts, strict=True)
    )
    return bool(_PARALLEL.fullmatch(shape))


def _entries(places: list[Word | Mark], texts: list[str], joint: int) -> list[list[Word | Mark]]:
    """The entries of the list whose "and" is at `joint`, the last first, each from the joint outwards."""

    def entry(start: int, step: int) -> tuple[list[Word | Mark], int]:
        taken: list[Word | Mark] = []
        while 0 <= start < len(places) and len(taken) < 3 and texts[start] not in (",", "and", ";"):
            place = places[start]
            if isinstance(place, Mark) and taken:
                break
            if isinstance(place, Mark) or place.stem:
                taken.append(place)
            elif taken:
                break
            start += step
            if isinstance(place, Mark):
                break
        return taken, start

    found = [entry(joint + 1, 1)[0]]
    at = joint - 1 if joint and texts[joint - 1] == "," else joint
    while at > 0 and texts[at] in (",", "and") and (at == joint or texts[at] == ","):
        taken, at = entry(at - 1, -1)
        found.append(taken)
    return found
