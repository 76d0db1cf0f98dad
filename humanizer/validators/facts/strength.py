"""A claim is as strong as it was: its hedges, its scope, and whether it names a cause."""

import re
from collections.abc import Iterator

from humanizer.validators.facts import cues
from humanizer.validators.facts.findings import Finding, failed, quoted, review
from humanizer.validators.facts.marks import Mark, without
from humanizer.validators.facts.passage import Passage
from humanizer.validators.facts.words import listed, phrases

_WHAT = {
    "hedge": "the hedge",
    "part": "the limit",
    "proof": "the certainty",
    "significance": "the statistical claim",
    "only": "the restriction",
}
_OBSERVATION = re.compile(
    r"\btend(?:s|ed)? to\b|\b(?:more|less) likely\b|\b(?:with|who|that|where)\b[^.;]{3,80}?"
    r"\b(?:had|have|has|showed|reported|saw|were|scored) (?:\w+ ){0,2}"
    r"(?:higher|lower|more|less|fewer|better|worse)\b"
)
_TENDENCY = re.compile(r"tend(?:s|ed)? to (?:\w+ly )?([a-z]+)")
_LIKELY = ("probably", "likely", "presumably")
_POSSIBLE = ("may", "might", "could", "possibly", "perhaps", "maybe")
_SHARES = {
    "some": 1,
    "most": 2,
    "sometimes": 3,
    "occasionally": 3,
    "usually": 4,
    "often": 4,
    "rarely": 5,
    "seldom": 5,
}


def check_strength(original: Passage, rewrite: Passage) -> Iterator[Finding]:
    old, new = _Cues(original), _Cues(rewrite)
    for weak, strong in (("association", "cause"), ("part", "whole"), ("advice", "duty"), ("hedge", "proof")):
        for gone, come in (*_exchanged(old, weak, new, strong), *_exchanged(old, strong, new, weak)):
            is_certain = weak == "association" and any(cue.key.startswith("caus") for cue in (gone, come))
            yield (failed if is_certain else review)(_became(original, gone, rewrite, come))
    for kind, what in _WHAT.items():
        for verb, one, other in (("drops", old, new), ("adds", new, old)):
            for cue in one.unanswered(kind, other):
                if _is_still_said(one.passage, cue, other.passage):
                    yield review(f"The rewrite {verb} {what} in {quoted(one.passage.wording(cue, 2, 3))}.")
    yield from _now_causes(old, new)
    yield from _regraded(old, new)


class _Cues:
    def __init__(self, passage: Passage) -> None:
        self.passage = passage
        text = without(
            passage.claims, (m.span() for m in phrases("claims", "unqualified").finditer(passage.claims))
        )
        kinds = (*_WHAT, "whole", "association", "cause", "duty", "advice")
        self.firm = {
            kind: [
                cue for cue in cues.find(phrases("claims", "firm", kind), text) if self._qualifies(kind, cue)
            ]
            for kind in kinds
        }
        self.loose = {
            kind: [
                cue
                for name in ("firm", "loose")
                for cue in cues.find(phrases("claims", name, kind), passage.prose)
            ]
            for kind in kinds
        }

    def unanswered(self, kind: str, other: "_Cues") -> list[Mark]:
        """The cues of a kind that have nothing like them at the same claim of the other text."""
        return [
            cue
            for cue in self.firm[kind]
            if not cues.answered(self.passage, cue, other.passage, self._stand_ins(kind, cue, other))
        ]

    def _stand_ins(self, kind: str, cue: Mark, other: "_Cues") -> list[Mark]:
        """A word that was there already replaces nothing: "may raise the risk" is not "raises the risk"."""
        sentence = self.passage.sentence_at(cue.start)
        busy = {
            own.key
            for own in self.loose[kind]
            if self.passage.sentence_at(own.start) == sentence
            # "Could potentially" is one hedge, and either word may stand for both.
            and min(abs(own.start - cue.end), abs(cue.start - own.end)) > 1
        }
        firm = listed("claims", "firm", kind)
        return [
            word
            for word in other.loose[kind]
            if word.key in firm
            or word.key not in busy
            or other.passage.counts[word.key] > self.passage.counts[word.key]
        ]

    def _qualifies(self, kind: str, cue: Mark) -> bool:
        before = [word.text.lower() for word in self.passage.before(cue, 2)]
        after = [word.text.lower() for word in self.passage.after(cue, 2)]
        if kind == "significance":
            sentence = self.passage.before(cue, 25) + self.passage.after(cue, 25)
            return any(word.text.lower() in listed("claims", "statistical") for word in sentence)
        if cue.key == "most":
            return not (
                before[:1] in (["the"], ["s"], ["its"], ["their"], ["our"])
                or "".join(after[:1]).endswith("ly")
            )
        if cue.key == "only":
            # Before a number it is a comment on the number.
            return (
                before[:1] not in (["not"], ["t"]) and "\0" not in self.passage.claims[cue.end : cue.end + 2]
            )
        if cue.key == "could":
            return after[:1] != ["not"]
        return self.passage.prose[cue.start : cue.end] != "May" or not before


def _exchanged(old: _Cues, kind: str, new: _Cues, other_kind: str) -> Iterator[tuple[Mark, Mark]]:
    if old.firm[kind] and new.firm[other_kind]:
        added = new.unanswered(other_kind, old)
        for gone in old.unanswered(kind, new):
            near = cues.nearby(old.passage, gone)
            yield from ((gone, come) for come in added if near & cues.nearby(new.passage, come))


def _now_causes(old: _Cues, new: _Cues) -> Iterator[Finding]:
    """Where the original only observes that two things go together."""
    original, rewrite = old.passage, new.passage
    verbs = [word for word in new.loose["cause"] if rewrite.counts[word.key] > original.counts[word.key]]
    observed = cues.find(_OBSERVATION, original.prose)
    still_observed = [*new.loose["association"], *cues.find(_OBSERVATION, rewrite.prose)]
    stated = new.unanswered("cause", old)
    # "Tends to raise" observes nothing: it is a cause that does not always work.
    effects = [cue for cue in still_observed if _tends_to_cause(rewrite, cue)]
    still_observed = [cue for cue in still_observed if cue not in effects]
    observed = [cue for cue in observed if not _tends_to_cause(original, cue)]
    if not any(_tends_to_cause(original, cue) for cue in old.loose["association"]):
        verbs += effects
    for cue in (*old.firm["association"], *observed):
        is_kept = cues.answered(original, cue, rewrite, still_observed)
        if cues.answered(original, cue, rewrite, stated if is_kept else stated + verbs):
            yield review(f"The association in {quoted(original.wording(cue, 2, 3))} now reads as a cause.")


def _tends_to_cause(passage: Passage, cue: Mark) -> bool:
    match = _TENDENCY.match(passage.prose, cue.start)
    return match is not None and match[1] in listed("claims", "effecting")


def _is_still_said(passage: Passage, cue: Mark, other: Passage) -> bool:
    """Whether the other text has what the cue qualifies. If not, filler went and took the cue along."""
    near = cues.nearby(passage, cue, 2, 3)
    return len(near & other.stems.keys()) * 2 >= len(near)


def _regraded(old: _Cues, new: _Cues) -> Iterator[Finding]:
    """One hedge or share for another of a different degree: may and probably, some and most."""
    grades = {
        "hedge": dict.fromkeys(_LIKELY, 1) | dict.fromkeys(_POSSIBLE, 2) | {"unlikely": 3},
        "part": _SHARES,
    }
    for kind, grade in grades.items():
        before, after = ([cue for cue in side.firm[kind] if cue.key in grade] for side in (old, new))
        lost = [cue for cue in before if grade[cue.key] not in {grade[other.key] for other in after}]
        added = [cue for cue in after if grade[cue.key] not in {grade[other.key] for other in before}]
        for gone in lost[:10]:
            for come in added[:10]:
                if cues.nearby(old.passage, gone, 1, 2) & cues.nearby(new.passage, come, 1, 2):
                    yield review(_became(old.passage, gone, new.passage, come))


def _became(original: Passage, gone: Mark, rewrite: Passage, come: Mark) -> str:
    old, new = quoted(original.wording(gone, 2, 2)), quoted(rewrite.wording(come, 2, 2))
    return f"The strength of a claim changed: {old} became {new}."
