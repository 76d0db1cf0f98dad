"""Finds where each hypothesis of a Markdown or plain text begins and ends."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise

from arena.campaigns.sources import cues
from arena.campaigns.sources.blocks import Block, blocks_of
from arena.campaigns.sources.columns import header_of, read_rows
from arena.campaigns.sources.entries import Entry, entry

_STRAY = "It stands outside the list. Make it an item, or indent it under one."


@dataclass
class _Section:
    heading: Block | None
    blocks: list[Block] = field(default_factory=list)
    is_parent: bool = False


def read_outline(name: str, text: str) -> list[Entry]:
    sections = _sections(blocks_of(text))
    leaves = [section for section in sections if section.heading and not section.is_parent]
    found: list[Entry] = []
    for section in sections:
        heading, blocks = section.heading, section.blocks
        if heading and not section.is_parent and _is_one(heading, blocks, has_peers=len(leaves) > 1):
            found.append(_headed(heading, blocks))
        elif section.is_parent or (heading is None and leaves):
            # What stands above the headings introduces them, unless it plainly is a list of its own.
            if any(_is_list(block) or cues.is_detail(block.text) or "=" in block.text for block in blocks):
                found += _several(name, blocks)
        else:
            found += _several(name, blocks)
    return found


def _sections(blocks: list[Block]) -> list[_Section]:
    sections = [_Section(None)]
    for block in blocks:
        last = sections[-1]
        is_below = last.heading is not None and block.level > last.heading.level
        if block.kind != "heading":
            last.blocks.append(block)
        elif is_below and cues.is_part(block.text) and (block.level > 2 or not cues.is_aside(block.text)):
            last.blocks.append(replace(block, kind="part", text=f"{block.text.rstrip(':')}:"))
        else:
            sections.append(_Section(block))
    kept = [each for each in sections if not (each.heading and cues.is_aside(each.heading.text))]
    # A file with nothing but "Notes" keeps its hypotheses there.
    if any(each.blocks for each in kept) or len(kept) > 2:
        sections = kept
    for section, following in pairwise(sections):
        if section.heading and following.heading:
            section.is_parent = following.heading.level > section.heading.level
    return sections


def _is_list(block: Block) -> bool:
    """Of hypotheses, and not of the symbols or the parts of one, or of links to them."""
    if block.kind == "table":
        return header_of(block.rows[:1]) is not None or any(
            len(cell.split()) > 5 for row in block.rows for cell in row.cells
        )
    firsts = [item.text.partition("\n")[0] for item in block.items]
    return not any(map(cues.is_detail, firsts)) and not all(
        cues.is_formula(first) or re.fullmatch(r"\[.*\]\(#.*\)", first) for first in firsts
    )


def _is_one(heading: Block, blocks: list[Block], has_peers: bool) -> bool:
    """Whether the heading is that of one hypothesis, and not of a group."""
    blocks = [block for block in blocks if block.kind != "hr"]
    if cues.labelled(heading.text)[0] or any(block.kind == "part" for block in blocks):
        return True
    if not has_peers or cues.is_introduction(heading.text):
        return False
    if not blocks:
        return not cues.is_title(heading.text)
    first = blocks[0]
    is_led_in = (
        first.kind == "paragraph" and cues.is_introduction(first.text) and not re.search(r"\d", first.text)
    )
    return not any(map(_is_list, blocks[: 1 + is_led_in]))


def _headed(heading: Block, blocks: list[Block]) -> Entry:
    label, title = cues.labelled(heading.text)
    if number := re.match(r"(\d{1,4})[.)] +", title):
        label, title = number[1], title[number.end() :]
    parts = [title, *(block.text for block in blocks if block.kind != "hr")]
    return entry(label, "\n\n".join(filter(None, parts)), f"Line {heading.line}")


def _several(name: str, blocks: list[Block]) -> list[Entry]:
    groups: list[list[Block]] = [[]]
    for block in blocks:
        if block.kind == "hr":
            groups.append([])
        else:
            groups[-1].append(block)
    groups = [group for group in groups if group]
    if len(groups) > 1 and all(_opens(block, blocks) for block in groups[0]):
        del groups[0]
    found: list[Entry] = []
    for group in groups:
        if len(groups) > 1 and not _is_list(group[0]) and not _opens(group[0], blocks):
            found.append(_entry(replace(group[0], text="\n\n".join(block.text for block in group))))
        else:
            found += _flat(name, group)
    return found


def _opens(block: Block, blocks: list[Block]) -> bool:
    """Whether it is a title or an introduction. "The drag is given by:" leads to a formula instead."""
    following = next((each for each in blocks if each.line > block.line), None)
    if block.kind != "paragraph" or following is None or cues.labelled(block.text)[0]:
        return False
    if _continues(following):
        return False
    if block.text.endswith("?") and following.kind in ("list", "table"):
        return True
    is_title = cues.is_title(block.text) and not cues.is_title(following.text)
    return is_title or cues.is_introduction(block.text)


def _continues(block: Block) -> bool:
    if block.kind == "paragraph":
        return cues.is_detail(block.text) or cues.is_formula(block.text)
    return block.kind != "hr" and not _is_list(block)


def _flat(name: str, blocks: list[Block]) -> Iterator[Entry]:
    """The items of the lists, or without any, the paragraphs."""
    has_list = any(map(_is_list, blocks))
    units: list[Block] = []
    for block in blocks:
        last = units[-1] if units and units[-1].kind != "table" else None
        if last and _continues(block) and not (cues.is_formula(last.text) and cues.is_formula(block.text)):
            last.text += f"\n\n{block.text}"
        elif block.kind == "list":
            units += [each for item in block.items for each in _ungrouped(item)]
        elif not ((has_list or not units) and _opens(block, blocks)):
            units.append(replace(block))
    if len(units) == 1 and units[0].kind == "paragraph":
        units = _lines(units[0])
    has_begun = False
    for unit in units:
        if unit.kind == "table":
            yield from read_rows(name, unit.rows, has_header=True)
        elif unit.kind == "item" or not has_list or cues.labelled(unit.text)[0]:
            yield _entry(unit)
        elif has_begun or "=" in unit.text or unit is not units[0]:
            yield entry(None, unit.text, f"Line {unit.line}", error=_STRAY)
        has_begun = True


def _ungrouped(item: Block) -> list[Block]:
    lead, _, rest = item.text.partition("\n")
    inner = blocks_of(rest) if cues.names_a_group(lead) else []
    if len(inner) == 1 and inner[0].kind == "list":
        return [replace(each, line=item.line + each.line) for each in inner[0].items]
    return [replace(item)]


def _lines(block: Block) -> list[Block]:
    """A file of one hypothesis to a line. Wrapped prose differs: some line of it starts in mid-sentence."""
    units: list[Block] = []
    for number, line in enumerate(block.text.split("\n"), block.line):
        if units and (not line.strip() or cues.is_detail(line.strip()) or cues.is_formula(line.strip())):
            units[-1].text += f"\n{line}"
        elif line[:1].islower() or line[:1].isspace():
            return [block]
        else:
            units.append(Block("paragraph", number, line))
    units = units[_opens(units[0], units) :]
    stops = {unit.text.partition("\n")[0].rstrip().endswith((".", "!")) for unit in units}
    return units if len(stops) == 1 or len(units) > 3 else [block]


def _entry(block: Block) -> Entry:
    label, text = cues.labelled(block.text)
    return entry(label or block.label, text, f"Line {block.line}")
