"""Writes edits into one paragraph by splitting its runs. Nothing but plain text is moved or removed."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

from humanizer.documents.model import ISLAND, Edit
from humanizer.documents.word.markup import Element, child, contents, name
from humanizer.documents.word.pieces import RANGE_ENDS, RANGE_STARTS
from humanizer.documents.word.prose import Prose
from humanizer.documents.word.runs import run_like
from humanizer.documents.word.tracking import Tracker

_NOT_XML = re.compile("[\0-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")


def write_edits(prose: Prose, edits: Sequence[Edit], tracker: Tracker | None) -> None:
    """Without a tracker, the text is simply replaced."""
    _require_sound(prose.text, edits)
    placed = [Edit(prose.places[start], prose.places[end], new) for start, end, new in edits]
    runs = _Runs(prose, sorted({place for edit in placed for place in edit[:2]}))
    removed: list[Element] = []
    for start, end, new in placed:
        if new := _NOT_XML.sub("", new):
            run = run_like(runs.model(end), new)
            runs.insert(tracker.marked("ins", run) if tracker else run, end, replaces=start < end)
        removed += runs.between(start, end)
    _remove(removed, tracker)


class _Runs:
    """A paragraph whose runs are cut so that each edit begins and ends between two."""

    def __init__(self, prose: Prose, cuts: list[int]) -> None:
        self._prose = prose
        self._starting = {at: piece.first for at, piece in zip(prose.starts, prose.pieces, strict=False)}
        self._ending = {at: piece.last for at, piece in zip(prose.starts[1:], prose.pieces, strict=True)}
        self._next = dict(pairwise(sorted({*prose.starts, *cuts})))
        self._inserted: dict[int, Element] = {}
        plain = [index if piece.look == prose.look else -1 for index, piece in enumerate(prose.pieces)]
        first = next(index for index in plain if index >= 0)
        self._last_plain = [max(index, first) for index in accumulate(plain, max)]
        inside: defaultdict[int, list[int]] = defaultdict(list)
        for place in cuts:
            if place not in self._starting and place not in self._ending:
                inside[prose.index_at(place)].append(place)
        for index, places in inside.items():
            self._cut(index, places)

    def between(self, start: int, end: int) -> Iterator[Element]:
        while start < end:
            yield self._starting[start]
            start = self._next[start]

    def model(self, end: int) -> Element:
        """The nearest run that looks like the paragraph's prose: one that is replaced, or one before."""
        index = self._prose.index_at(max(0, end - 1))
        return self._prose.pieces[self._last_plain[index]].first

    def insert(self, element: Element, place: int, replaces: bool) -> None:
        """A replacement stays in the bookmark or comment of what it replaces. An addition widens none."""
        if place in self._inserted:
            self._inserted[place].addnext(element)
        elif replaces:
            self._ending[place].addnext(element)
        elif place > self._prose.places[0]:
            anchor = self._ending[place]
            while (following := anchor.getnext()) is not None and _closes(following):
                anchor = following
            anchor.addnext(element)
        else:
            anchor = self._starting[place]
            while (preceding := anchor.getprevious()) is not None and name(preceding) in RANGE_STARTS:
                anchor = preceding
            anchor.addprevious(element)
        self._inserted[place] = element

    def _cut(self, index: int, places: list[int]) -> None:
        piece, origin = self._prose.pieces[index], self._prose.starts[index]
        model = last = run_like(piece.first, "")
        for start, end in pairwise([origin, *places, origin + len(piece.text)]):
            run = run_like(model, piece.text[start - origin : end - origin])
            (piece.first if last is model else last).addnext(run)
            self._starting[start] = self._ending[end] = last = run
        _detach(piece.first)


def _closes(element: Element) -> bool:
    if name(element) == "r":
        return [name(part) for part in contents(element)] == ["commentReference"]
    return name(element) in RANGE_ENDS


def _remove(runs: list[Element], tracker: Tracker | None) -> None:
    mark = None
    for run in runs:
        if tracker and (text := child(run, "t")) is not None:
            struck = run_like(run, text.text or "", "delText")
            # Neighbours share a mark, so that a word which Word keeps in three runs is one change.
            if mark is not None and run.getprevious() is mark:
                mark.append(struck)
            else:
                mark = tracker.marked("del", struck)
                run.addprevious(mark)
        _detach(run)


def _detach(run: Element) -> None:
    if (paragraph := run.getparent()) is not None:
        paragraph.remove(run)


def _require_sound(text: str, edits: Sequence[Edit]) -> None:
    at = 0
    for start, end, new in edits:
        if not at <= start <= end <= len(text) or ISLAND in text[start:end] + new:
            raise ValueError(f"The edit at {start}:{end} is out of order, out of range or on an island.")
        at = end
