"""A text file as a document."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from humanizer.documents.model import Block, Edit
from humanizer.documents.text.cells import Cell, edited
from humanizer.documents.text.passages import Passage
from humanizer.documents.text.source import Source

Writer = Callable[[Source, Passage, list[Cell]], str]
"""Spells an edited passage in its format."""


@dataclass(frozen=True)
class TextDocument:
    source: Source
    passages: Sequence[Passage]
    writer: Writer
    notes: Sequence[str] = ()

    @cached_property
    def blocks(self) -> Sequence[Block]:
        return [passage.block for passage in self.passages]

    def write(self, edits: Mapping[int, Sequence[Edit]], untracked: Collection[int] = ()) -> bytes:
        return rewritten(self.source, self.writer, [(self.passages[n], edits[n]) for n in edits])


def rewritten(source: Source, writer: Writer, changes: Sequence[tuple[Passage, Sequence[Edit]]]) -> bytes:
    return source.spliced(
        (
            passage.pieces[0].start,
            passage.pieces[-1].end,
            writer(source, passage, edited(source, passage, edits)),
        )
        for passage, edits in changes
        if edits
    )
