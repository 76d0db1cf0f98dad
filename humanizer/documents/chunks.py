"""Cuts a document's prose into the chunks that are edited, checked and decided on one by one."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

from humanizer.documents.model import ISLAND, Block, Island, Role
from humanizer.documents.plan import Chunking, Mode, Plan
from humanizer.options import BadInput, Options
from humanizer.prose.marks import MARK, Surroundings, mark
from humanizer.prose.sentences import sentence_spans
from humanizer.prose.spans import Kind
from humanizer.surgical import revise

LONGEST = 4000
"""Characters. Models drop and merge sentences in longer texts."""
_ADAPTIVE = (600, 1500)
"""Paragraphs are joined up to the first, and split beyond the second."""
_CONTEXT = 300

# The titles of cited works are not ours to edit, and not every list of them stands under a heading.
_REFERENCE = re.compile(
    r"(?:\[\d+\]\s)?(?:[A-Z][\w'’-]+,\s[A-Z]\.|[A-Z][\w'’-]+\s[A-Z]{1,3},\s[A-Z][\w'’-]+\s[A-Z]{1,3}[,.]"
    r"|(?:[A-Z]\.\s){1,3}[A-Z][\w'’-]+(?:,|\sand)\s[A-Z\"“]).{0,500}\b(?:1[6-9]|20)\d\d\b"
)
_BREAK = Island(Kind.BREAK, "\n\n")
_KINDS = list(Kind)
BREAKS = re.compile(f" ?[{mark(_KINDS.index(Kind.BREAK), 0)}-{mark(_KINDS.index(Kind.BREAK), 0xFFF)}] ?")
"""What parts the pieces of a chunk."""


class Piece(NamedTuple):
    block: int
    start: int
    end: int


@dataclass(frozen=True)
class Chunk:
    pieces: tuple[Piece, ...]
    text: str
    """With a mark for each island, and for each break between two pieces."""
    surroundings: Surroundings
    is_whole: bool
    """False for a sentence that the rules flagged."""


def chunks_of(blocks: Sequence[Block], plan: Plan, options: Options) -> list[Chunk]:
    groups: list[tuple[list[Piece], bool]] = []
    for index in _chosen(blocks, plan.sections):
        block = blocks[index]
        is_body = block.role in (Role.BODY, Role.NOTE)
        is_surgical = plan.mode is Mode.SURGICAL or (plan.mode is Mode.HYBRID and not is_body)
        if is_surgical and plan.has_model:
            groups += [([piece], False) for piece in _flagged(index, block, options)]
            continue
        longest = _ADAPTIVE[1] if plan.chunking is Chunking.ADAPTIVE and plan.has_model else LONGEST
        for piece in _split(index, block, longest):
            if plan.has_model and groups and groups[-1][1] and _joins(blocks, groups[-1][0], piece, plan):
                groups[-1][0].append(piece)
            else:
                groups.append(([piece], True))
    return [_chunk(blocks, pieces, is_whole) for pieces, is_whole in groups]


def reading(block: Block, start: int = 0, end: int | None = None) -> str:
    """The text with what a reader sees in place of each island."""
    islands = iter(block.islands[block.text.count(ISLAND, 0, start) :])
    return re.sub(ISLAND, lambda _: next(islands).reading, block.text[start:end])


def _chosen(blocks: Sequence[Block], sections: Sequence[str]) -> list[int]:
    titles = list(dict.fromkeys(title for block in blocks for title in block.section))
    wanted: set[str] = set()
    for name in sections:
        if not (found := {title for title in titles if name.casefold() in title.casefold()}):
            there = f"There are: {'; '.join(titles[:30])}." if titles else "The document has no headings."
            raise BadInput(f"No section with prose is called “{name[:60]}”. {there}")
        wanted |= found
    return [
        index
        for index, block in enumerate(blocks)
        if (not sections or wanted.intersection(block.section))
        and not (MARK.search(block.text) or _REFERENCE.match(reading(block)))
    ]


def _split(index: int, block: Block, longest: int) -> Iterator[Piece]:
    """Between sentences. One sentence that is too long for any chunk is left alone."""
    spans = [(0, len(block.text))] if len(block.text) <= longest else _sentences(block)
    joined: list[tuple[int, int]] = []
    for start, end in spans:
        joined.append((joined.pop()[0] if joined and end - joined[-1][0] <= longest else start, end))
    return (Piece(index, start, end) for start, end in joined if end - start <= LONGEST)


def _flagged(index: int, block: Block, options: Options) -> Iterator[Piece]:
    revision = revise(_marked(block), options.glossary, proofread=options.proofread)
    places = [edit.start for edit in revision.edits] + [note.start for note in revision.notes]
    for start, end in _sentences(block) if places else ():
        if end - start <= LONGEST and any(start <= place < end for place in places):
            yield Piece(index, start, end)


def _sentences(block: Block) -> list[tuple[int, int]]:
    return sentence_spans(_marked(block))


def _marked(block: Block) -> str:
    islands = iter(block.islands)
    return re.sub(ISLAND, lambda _: mark(_KINDS.index(next(islands).kind), 0), block.text)


def _joins(blocks: Sequence[Block], group: list[Piece], piece: Piece, plan: Plan) -> bool:
    last, block = blocks[group[-1].block], blocks[piece.block]
    most = {Chunking.PARAGRAPH: 0, Chunking.SECTION: LONGEST, Chunking.ADAPTIVE: _ADAPTIVE[0]}[plan.chunking]
    is_next = piece.block == group[-1].block + 1 and (last.section, last.role) == (block.section, block.role)
    return is_next and sum(p.end - p.start + 3 for p in (*group, piece)) <= most


def _chunk(blocks: Sequence[Block], pieces: list[Piece], is_whole: bool) -> Chunk:
    readings: dict[str, str] = {}
    numbers = count()

    def marked(island: Island) -> str:
        character = mark(_KINDS.index(island.kind), next(numbers))
        readings[character] = island.reading
        return character

    text = ""
    for index, start, end in pieces:
        block = blocks[index]
        first, *rest = block.text[start:end].split(ISLAND)
        islands = block.islands[block.text.count(ISLAND, 0, start) :]
        text += f" {marked(_BREAK)} " if text else ""
        text += first + "".join(marked(island) + words for island, words in zip(islands, rest, strict=False))
    (opening, start, _), (closing, _, end) = pieces[0], pieces[-1]
    before = reading(blocks[opening], 0, start) or (reading(blocks[opening - 1]) if opening else "")
    after = reading(blocks[closing], end) or (
        reading(blocks[closing + 1]) if closing + 1 < len(blocks) else ""
    )
    section = " > ".join(blocks[opening].section)
    around = Surroundings(readings, section, before[-_CONTEXT:], after[:_CONTEXT], in_document=True)
    return Chunk(tuple(pieces), text, around, is_whole)
