"""A Word file as a `Document`."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from datetime import UTC, datetime

from humanizer.documents.archives import packed, unpacked
from humanizer.documents.model import MAX_PROSE, Block, Document, Edit
from humanizer.documents.word.markup import Element, parsed, qualified
from humanizer.documents.word.output import Output
from humanizer.documents.word.parts import parts_of
from humanizer.documents.word.pieces import pieces_of
from humanizer.documents.word.prose import Prose
from humanizer.documents.word.reader import Reader
from humanizer.documents.word.readings import Readings
from humanizer.documents.word.styles import Styles
from humanizer.documents.word.tracking import Tracker
from humanizer.documents.word.writer import write_edits
from humanizer.options import BadInput

MAX_PARAGRAPHS = 100_000
MAX_TEXT = 2 * MAX_PROSE
"""Characters of one part, with its references and tables."""


def read_word(data: bytes) -> Document:
    """Raises `BadInput`, which names the cause and the remedy."""
    return _WordDocument(data)


class _WordDocument:
    """Keeps no parsed text: each `write` starts from the file's bytes, with one part in memory at a time."""

    def __init__(self, data: bytes) -> None:
        self._data = data
        self._date = datetime.now(UTC)
        files = unpacked(data)
        parts = parts_of(files)
        self._styles = Styles(parsed(files[parts.styles]) if parts.styles else None)
        self.blocks: list[Block] = []
        self._homes: list[tuple[str, int]] = []
        """Each block's part, and the number of its paragraph there."""
        reader = Reader(self._styles)
        for path in (parts.main, *parts.notes):
            root = parsed(files[path])
            _require_moderate(root)
            numbers = {paragraph: number for number, paragraph in enumerate(_paragraphs(root))}
            for paragraph, block in reader.main_text(root) if path == parts.main else reader.notes(root):
                if paragraph in numbers:
                    self.blocks.append(block)
                    self._homes.append((path, numbers[paragraph]))
        self.notes = reader.left_out

    def write(self, edits: Mapping[int, Sequence[Edit]], untracked: Collection[int] = ()) -> bytes:
        by_part: defaultdict[str, dict[int, list[Edit]]] = defaultdict(dict)
        for index in sorted(edits):
            text = self.blocks[index].text
            if real := [edit for edit in edits[index] if text[edit.start : edit.end] != edit.new]:
                by_part[self._homes[index][0]][index] = real
        if not by_part:
            return self._data
        files = unpacked(self._data)
        tracker = Tracker(files, self._date)
        for path, own in by_part.items():
            files[path] = self._edited(files[path], own, set(untracked), tracker)
        return packed(files)

    def _edited(self, xml: bytes, edits: dict[int, list[Edit]], clean: set[int], tracker: Tracker) -> bytes:
        root = parsed(xml)
        paragraphs, output = _paragraphs(root), Output(root)
        for index, own in edits.items():
            paragraph = paragraphs[self._homes[index][1]]
            prose = Prose(pieces_of(paragraph, self._styles, Readings()))
            write_edits(prose, own, None if index in clean else tracker)
            output.finish(paragraph)
        return output.xml()


def _require_moderate(root: Element) -> None:
    """Comes before the slow work, which is done for each paragraph and character."""
    for size, limit, unit in (
        (sum(1 for _ in root.iter("{*}p")), MAX_PARAGRAPHS, "paragraphs"),
        (sum(len(text.text or "") for text in root.iter("{*}t")), MAX_TEXT, "characters"),
    ):
        if size > limit:
            raise BadInput(f"It has {size:,} {unit} and the limit is {limit:,}. Split it into parts.")


def _paragraphs(root: Element) -> list[Element]:
    return list(root.iter(qualified(root, "p")))
