"""What was denied is still denied, and nothing else is."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import pairwise

from humanizer.validators.facts import cues
from humanizer.validators.facts.direction import opposites
from humanizer.validators.facts.findings import Finding, failed, quoted, review
from humanizer.validators.facts.marks import Mark, without
from humanizer.validators.facts.passage import Passage
from humanizer.validators.facts.words import listed, phrases, stem

_CONTRACTED = re.compile(r"(?i)\b\w{1,8}n't\b|\b(?:do|does|did|is|was|are|were|ca|could)nt\b")
_NO_NEGATION = re.compile(
    r"(?i)n't (?:only|just|merely|simply)\b|\bno\. ?[\0\d]|\bnot-for-profit|(?-i:\bNO\b)"
)
_AFFIXED = re.compile(
    r"(?i)\b(?:(?:un|non-?|in|im|ir|il|dis|ab|a(?=sym|typ))([a-z]{4,30})|([a-z]{3,30})(?:less|-free))\b"
)
_AFFIX = "affix"


def check_negation(original: Passage, rewrite: Passage) -> Iterator[Finding]:
    before, after = _negations(original, rewrite), _negations(rewrite, original)
    lost, added = cues.unpaired(original, before, rewrite, after)
    for verb, passage, left, other in (
        ("drops", original, lost, rewrite),
        ("adds", rewrite, added, original),
    ):
        implied = _implied(other, passage)
        for cue in _uncancelled(passage, left):
            if _is_reworded(passage, cue, other, implied):
                continue
            message = f"The rewrite {verb} the negation in {quoted(passage.wording(cue, 2, 3))}."
            yield failed(message) if _is_bare(passage, cue, other) else review(message)
    yield from _moved(original, before, rewrite, after)


def _negations(passage: Passage, other: Passage) -> list[Mark]:
    text = passage.claims
    idioms = [
        m.span() for pattern in (phrases("claims", "idioms"), _NO_NEGATION) for m in pattern.finditer(text)
    ]
    text = without(text, idioms)
    found = [*cues.find(phrases("claims", "negating"), text), *cues.find(_CONTRACTED, text, "not")]
    # "Neither A nor B" is one negation, as is "not A or B".
    firsts = {passage.sentence_at(cue.start) for cue in found if cue.key != "nor"}
    found = [cue for cue in found if cue.key != "nor" or passage.sentence_at(cue.start) not in firsts]
    # So is a learner's "don't have no".
    ends = {cue.end for cue in found if cue.key == "not"}
    found = [
        cue
        for cue in found
        if cue.key not in ("no", "nothing") or not ends & {word.end for word in passage.before(cue, 2)[1:]}
    ]
    # A prefix is only known to negate where the other text has the word without it.
    for match in _AFFIXED.finditer(text):
        root, word = stem(match[1] or match[2]), stem(match[0].replace("-", ""))
        is_new = other.stems[root] > passage.stems[root] - ("-" in match[0]) and word not in _not_negative()
        if is_new and other.prose.lower().replace("-", "").count(match[0].lower().replace("-", "")) < 1:
            found.append(Mark(*match.span(), root, _AFFIX))
    return sorted(found, key=lambda cue: cue.start)[: cues.MOST]


@cache
def _not_negative() -> frozenset[str]:
    return frozenset(map(stem, listed("claims", "not_negative")))


def _implied(passage: Passage, other: Passage) -> list[Mark]:
    """Words that only this text has, and that may hold a negation."""
    found = [*cues.find(phrases("claims", "implying"), passage.prose), *cues.find(_AFFIXED, passage.prose)]
    found += [Mark(q.start, q.end, "0") for q in passage.quantities if q.value == 0 and q.needed]
    return [
        cue
        for cue in found
        if any(passage.counts[word] > other.counts[word] for word in re.split("[ -]", cue.key))
        and stem(cue.key) not in _not_negative()
        and _looks_negative(cue.key)
    ]


def _looks_negative(word: str) -> bool:
    """Most words that begin with in- or dis- are not."""
    if not word.startswith(("in", "im", "ir", "il", "dis", "ab")) or word in listed("claims", "implying"):
        return True
    return word.endswith(("ble", "bly", "ent", "ently", "ant", "ate", "ive", "al", "ar", "ect", "ity", "id"))


def _uncancelled(passage: Passage, left: list[Mark]) -> list[Mark]:
    """Without double negatives, such as "not impossible"."""
    doubles = {
        cue
        for first, second in pairwise(left)
        if second.role == _AFFIX and len(passage.prose[first.end : second.start].split()) <= 1
        for cue in (first, second)
    }
    return [cue for cue in left if cue not in doubles]


def _is_reworded(passage: Passage, cue: Mark, other: Passage, implied: list[Mark]) -> bool:
    scope = [word for word in passage.after(cue, 5) if word.stem][:2]
    if any(
        opposite in other.stems and opposite not in passage.stems
        for w in scope
        for opposite in opposites(w.stem)
    ):
        return True
    if scope and scope[0].stem not in other.stems and scope[0].text.startswith(("un", "fail", "lack")):
        return True
    places = cues.counterparts(passage, cue, other)
    # "Did not open until May" is "opened only in May" and "was shut until May", but not "opened until May".
    limits = "only" if scope and scope[0].stem in other.stems.keys() - {"until"} else "until|only"
    if _waits(passage, {passage.sentence_at(cue.start)}, "until") and _waits(other, places, limits):
        return True
    subject, denied = cues.nearby(passage, cue, 2, 0), cues.nearby(passage, cue, 0, 3)
    for word in implied:
        if other.sentence_at(word.start) not in places or stem(word.key) == cue.key:
            continue
        # "No effect" may become "lacks effect" or "the effect is absent", and "did not change" "stayed flat".
        before, after = cues.nearby(other, word, 2, 0), cues.nearby(other, word, 0, 3)
        if denied & {*after, stem(word.key[2:]), cues.neighbours(other, word)[0]} or subject & before:
            implied.remove(word)
            return True
    return False


def _waits(passage: Passage, sentences: set[int], words: str) -> bool:
    return any(
        re.search(rf"(?i)\b(?:{words})\b", passage.prose[slice(*passage.sentences[at])]) for at in sentences
    )


def _is_bare(passage: Passage, cue: Mark, other: Passage) -> bool:
    """Whether the other text has the same words there, with nothing in place of the negation."""
    earlier = [word for word in passage.before(cue) if word.stem][:2]
    before = [word.stem for word in reversed(earlier) if word.clause == earlier[0].clause]
    after = [cue.key] * (cue.role == _AFFIX) + [word.stem for word in passage.after(cue) if word.stem][:2]
    there = " ".join(["", *(word.stem for word in other.words if word.stem), ""])
    is_plain = cue.key in ("not", "never", "cannot") or cue.role == _AFFIX
    has_other = cues.answered(passage, cue, other, _negations(other, passage))
    return is_plain and bool(before and after) and f" {' '.join(before + after)} " in there and not has_other


def _moved(original: Passage, before: list[Mark], rewrite: Passage, after: list[Mark]) -> Iterator[Finding]:
    """As from "A rose but B did not change" to "A did not rise but B changed"."""

    def strays(passage: Passage, own: list[Mark], other: Passage, others: list[Mark]) -> list[Mark]:
        denied = set().union(*(_clause(other, cue) for cue in others))
        clauses = ((cue, _clause(passage, cue) & other.stems.keys()) for cue in own if cue.role != _AFFIX)
        return [cue for cue, words in clauses if words and len(words - denied) > len(words) / 2]

    if (lost := strays(original, before, rewrite, after)) and (
        added := strays(rewrite, after, original, before)
    ):
        old, new = quoted(original.wording(lost[0], 2, 3)), quoted(rewrite.wording(added[0], 2, 3))
        yield review(f"The negation in {old} has moved to {new}.")


def _clause(passage: Passage, cue: Mark) -> set[str]:
    index = min(passage.index_at(cue.start), len(passage.words) - 1)
    words = (*passage.before(cue, 8), *passage.after(cue, 8))
    return {word.stem for word in words if word.stem and word.clause == passage.words[index].clause}
