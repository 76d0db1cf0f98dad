"""Sorts a paragraph's children into plain text and what must stay as it is."""

from collections.abc import Iterator
from typing import NamedTuple

from humanizer.documents.model import ISLAND, Island
from humanizer.documents.word.looks import Look, is_hidden
from humanizer.documents.word.markup import Element, attribute, child, contents, name
from humanizer.documents.word.readings import HYPHENS, REMOVED, Readings, leaves
from humanizer.documents.word.runs import has_tracked_format, separate_text
from humanizer.documents.word.styles import Styles
from humanizer.prose.spans import Kind

_RANGES = ["bookmark", "commentRange", "perm", "moveFromRange", "moveToRange"]
_RANGES += [f"customXml{change}Range" for change in ("Ins", "Del", "MoveFrom", "MoveTo")]
RANGE_STARTS = {f"{each}Start" for each in _RANGES}
RANGE_ENDS = {f"{each}End" for each in _RANGES}

_UNSEEN = {"", "pPr", "proofErr", *RANGE_STARTS, *RANGE_ENDS, *REMOVED}
_UNSEEN_IN_RUNS = {"lastRenderedPageBreak", "commentReference", "footnoteRef", "endnoteRef"}
_INSERTED = {"ins", "moveTo"}
_FIELD_STEPS = {"begin": 1, "end": -1}


class Piece(NamedTuple):
    """One of three: a run of plain text, with a look; an island; or words that cannot be edited."""

    first: Element
    last: Element
    text: str
    look: Look | None = None
    island: Island | None = None


def pieces_of(paragraph: Element, styles: Styles, readings: Readings) -> list[Piece]:
    """What takes no place on the page has no piece. Splits the paragraph's runs where text shares one."""
    separate_text(paragraph)
    style = styles.style_of(paragraph)
    in_table = next(paragraph.iterancestors("{*}tc"), None) is not None
    pieces = []
    for group in _groups(paragraph):
        if all(map(_is_unseen, group)):
            continue
        first = group[0]
        if len(group) == 1 and name(first) == "r":
            pieces.append(_run(first, styles.look(style, child(first, "rPr"), in_table), readings))
        elif len(group) == 1 and name(first) in _INSERTED:
            pieces.append(_words(first, readings))
        else:
            pieces.append(Piece(first, group[-1], ISLAND, island=readings.island(group)))
    return pieces


def field_steps(element: Element) -> list[int]:
    """1 for each field that begins inside and -1 for each that ends, in order."""
    if next(element.iter("{*}fldChar"), None) is None:
        return []
    marks = (leaf for leaf in leaves(element, removed=True) if name(leaf) == "fldChar")
    return [_FIELD_STEPS.get(attribute(mark, "fldCharType"), 0) for mark in marks]


def _groups(paragraph: Element) -> Iterator[list[Element]]:
    """Each child alone, but those of a field together."""
    has_fields = bool(field_steps(paragraph))
    group: list[Element] = []
    depth = 0
    for element in paragraph:
        group.append(element)
        depth = max(0, depth + sum(field_steps(element))) if has_fields else 0
        if not depth:
            yield group
            group = []
    if group:
        yield group


def _is_unseen(element: Element) -> bool:
    tag = name(element)
    if tag == "r" or tag in _INSERTED:
        return all(
            name(leaf) in _UNSEEN_IN_RUNS or name(leaf) in _UNSEEN or (name(leaf) == "t" and not leaf.text)
            for leaf in leaves(element)
        )
    return tag in _UNSEEN


def _run(run: Element, look: Look, readings: Readings) -> Piece:
    parts = contents(run)
    if is_hidden(look) and child(run, "t") is not None:
        return Piece(run, run, ISLAND, island=Island(Kind.CODE, "[hidden text]"))
    if len(parts) == 1 and name(parts[0]) == "t" and not len(parts[0]) and not has_tracked_format(run):
        return Piece(run, run, parts[0].text or "", look)
    return _words(run, readings)


def _words(element: Element, readings: Readings) -> Piece:
    """Text alone may be part of a word, which then stays whole."""
    if all(name(leaf) in ("t", *HYPHENS, *_UNSEEN_IN_RUNS, *_UNSEEN) for leaf in leaves(element)):
        return Piece(element, element, readings.text([element]) or "\xad")
    return Piece(element, element, ISLAND, island=readings.island([element]))
