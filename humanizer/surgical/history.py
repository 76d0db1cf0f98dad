"""Keeps the edits of several passes as one list of edits to the original text."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import accumulate

from humanizer.surgical.results import Edit


def applied(text: str, edits: Sequence[Edit]) -> str:
    parts, position = [], 0
    for edit in edits:
        parts += [text[position : edit.start], edit.new]
        position = edit.end
    return "".join([*parts, text[position:]])


class History:
    """An original text, the edits made so far, and the text that they give."""

    def __init__(self, original: str, edits: Sequence[Edit] = ()) -> None:
        self.original = original
        self.edits = tuple(edits)
        self.text = applied(original, edits)
        self._shifts = list(accumulate((len(edit.new) - len(edit.old) for edit in edits), initial=0))
        self._starts = [edit.start + shift for edit, shift in zip(edits, self._shifts, strict=False)]
        self._ends = [start + len(edit.new) for edit, start in zip(edits, self._starts, strict=True)]

    def source(self, start: int, end: int) -> tuple[int, int]:
        """Where a span of the text came from, widened to whole edits."""
        first, last = bisect_right(self._ends, start), bisect_left(self._starts, end)
        if first < last:
            start, end = min(start, self._starts[first]), max(end, self._ends[last - 1])
        return start - self._shifts[first], end - self._shifts[last]

    def then(self, edits: Sequence[Edit]) -> "History":
        """The history after more edits, with offsets in the present text. Edits that touch become one."""
        earlier = zip(self._starts, self._ends, self.edits, strict=True)
        spans = [(start, end, edit, False) for start, end, edit in earlier]
        spans += [(edit.start, edit.end, edit, True) for edit in edits]
        clusters: list[list[tuple[int, int, Edit, bool]]] = []
        reach = -1
        for span in sorted(spans, key=lambda span: span[0]):
            if span[0] > reach:
                clusters.append([])
            clusters[-1].append(span)
            reach = max(reach, span[1])
        text = applied(self.text, edits)
        merged = []
        shifts = {False: 0, True: 0}
        for cluster in clusters:
            left, right = cluster[0][0], max(span[1] for span in cluster)
            start, new_start = left - shifts[False], left + shifts[True]
            for _, _, edit, is_new in cluster:
                shifts[is_new] += len(edit.new) - len(edit.old)
            end, new_end = right - shifts[False], right + shifts[True]
            reason = "; ".join(dict.fromkeys(part for span in cluster for part in span[2].reason.split("; ")))
            merged.append(Edit(start, end, self.original[start:end], text[new_start:new_end], reason))
        return History(self.original, merged)
