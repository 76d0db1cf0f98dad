"""Walks a story, which is the main text or one note, for the paragraphs that are the writer's to edit."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from humanizer.documents.word.markup import Element, attribute, child, name, value
from humanizer.documents.word.pieces import field_steps

_OPEN = {"body", "tbl", "tr", "tc", "sdt", "sdtContent", "customXml"}
_PLAIN_CONTROL = {"id", "alias", "tag", "rPr", "placeholder", "richText", "?:appearance", "?:color"}
_MANAGED = re.compile(r"(?i)biblio|citation|citavi|mendeley|zotero|endnote")


class Paragraph(NamedTuple):
    element: Element
    in_table: bool
    is_closed: bool
    """In a field, a frame, a tracked row or a content control that is more than a box round text."""


class Story:
    def __init__(self, root: Element) -> None:
        self._root = root
        self.open_fields = 0

    def __iter__(self) -> Iterator[Paragraph]:
        """Text boxes lie inside paragraphs, so they are never reached."""
        return self._walk(self._root, in_table=False, is_closed=False)

    def _walk(self, parent: Element, in_table: bool, is_closed: bool) -> Iterator[Paragraph]:
        after_drop_cap = False
        for element in parent:
            tag = name(element)
            if tag == "p":
                in_field = self._crosses_field(element)
                frame = child(element, "pPr", "framePr")
                is_framed = frame is not None or after_drop_cap
                yield Paragraph(element, in_table, is_closed or in_field or is_framed)
                # The next paragraph then lacks its first letter, which no rewrite would allow for.
                after_drop_cap = frame is not None and attribute(frame, "dropCap") in ("drop", "margin")
            elif len(element):
                yield from self._walk(element, in_table or tag == "tc", is_closed or not _is_open(element))

    def _crosses_field(self, paragraph: Element) -> bool:
        before = self.open_fields
        for step in field_steps(paragraph):
            self.open_fields = max(0, self.open_fields + step)
        return bool(before or self.open_fields)


def _is_open(element: Element) -> bool:
    tag = name(element)
    if tag == "tr":
        return all(child(element, "trPr", change) is None for change in ("ins", "del"))
    if tag == "sdt" and (properties := child(element, "sdtPr")) is not None:
        is_plain = all(name(setting) in _PLAIN_CONTROL for setting in properties)
        return is_plain and not _MANAGED.search(value(properties, "tag"))
    return tag in _OPEN
