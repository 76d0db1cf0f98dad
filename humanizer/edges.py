"""A document's paragraph may begin or end in mid-sentence, as round an equation. A rewrite must fit there."""

import re

from humanizer.prose.marks import MARK, Surroundings
from humanizer.prose.spans import Kind, protected_spans

_ENDING = re.compile(r"[.!?:;,]*\Z")


def fitted(original: str, rewrite: str, around: Surroundings) -> str:
    """The rewrite with the original's small first letter and open ending, and no space before a note."""
    if not around.in_document:
        return rewrite
    marks = [span for span in protected_spans(original) if MARK.fullmatch(span.text)]
    for span in marks:
        if span.kind is Kind.CITE and original[: span.start][-1:].strip():
            rewrite = rewrite.replace(f" {span.text}", span.text)
    breaks = "|".join(f" ?{span.text} ?" for span in marks if span.kind is Kind.BREAK)
    olds, news = (re.split(f"({breaks})", text) if breaks else [text] for text in (original, rewrite))
    return "".join(map(_fitted, olds, news)) if len(olds) == len(news) else rewrite


def starts_small(original: str, rewrite: str, around: Surroundings) -> bool:
    """Whether an island such as an italic word now opens a sentence, where nothing can give it a capital."""
    opening = re.compile(rf"(?:\A|[.!?] )({MARK.pattern})")
    moved = set(opening.findall(rewrite)) - set(opening.findall(original))
    terms = {span.text for span in protected_spans(rewrite) if span.kind is Kind.TERM}
    return any(re.match(r"[a-z]{2,}\b", around.revealed(mark)) for mark in moved & terms)


def _fitted(old: str, new: str) -> str:
    if not new.strip() or old == new:
        return new
    if old[:1].islower() and new[:2].istitle() and new.split()[0] not in old.split():
        new = new[0].lower() + new[1:]
    ending, core = _ENDING.findall(old)[0], _ENDING.sub("", new, 1)
    was_closed = MARK.sub("", old).rstrip().endswith((".", "!", "?"))
    is_closed = MARK.sub("", core).rstrip().endswith((".", "!", "?"))
    return core + ending if not was_closed or (is_closed and not ending) else new
