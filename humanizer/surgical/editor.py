"""Applies the rules until none has more to change, then points out what is left."""

from collections.abc import Iterable, Sequence

from humanizer.prose.language import foreign_language
from humanizer.surgical.history import History
from humanizer.surgical.matching import find_edits, matches
from humanizer.surgical.page import Page
from humanizer.surgical.results import Note, Revision
from humanizer.surgical.rules import Rule, rules

# One edit can uncover another: "Moreover, it is worth noting that". Prose settles in three or four passes.
MAX_PASSES = 8


def revise(text: str, glossary: Sequence[str] = (), *, proofread: bool = False) -> Revision:
    """Makes stock phrasing plain and corrects sure errors; with `proofread`, only corrects.

    Revising the result changes nothing more. Text that is not English comes back as it is.
    """
    if foreign_language(text):
        return Revision(text, (), ())
    active = rules(proofread=proofread)
    history = History(text)
    for _ in range(MAX_PASSES):
        page = Page(history.text, glossary)
        edits = find_edits(page, (rule for rule in active if not rule.advice))
        if not edits:
            return Revision(history.text, history.edits, _notes(page, history, active))
        history = history.then(edits)
    # Whatever never settles is not prose that the rules understand.
    return Revision(text, (), ())


def _notes(page: Page, history: History, active: Iterable[Rule]) -> tuple[Note, ...]:
    """Advice on the edited text, placed in the original. No words get two notes."""
    notes = []
    taken = bytearray(len(history.original))
    for rule in (rule for rule in active if rule.advice):
        for found in matches(page, rule):
            start, end = history.source(*found.span())
            in_name = found[0].istitle() and page.around(*found.span())[0]
            if page.is_free(*found.span()) and not in_name and 1 not in taken[start:end]:
                taken[start:end] = b"\1" * (end - start)
                notes.append(Note(start, end, history.original[start:end], rule.advice))
    return tuple(sorted(notes, key=lambda note: note.start))
