"""What a paragraph is for, and how a run looks, once styles are followed to their roots."""

import re
from enum import Enum, auto
from typing import NamedTuple

from humanizer.documents.word.looks import Look, Settings, combined, settings_of
from humanizer.documents.word.markup import Element, attribute, child, name, value

MAX_ANCESTORS = 32
"""Ends a chain of styles that goes round in a circle."""


class Use(Enum):
    PROSE = auto()
    LIST = auto()
    CAPTION = auto()
    HEADING = auto()
    OTHER = auto()


class Purpose(NamedTuple):
    use: Use
    level: int = 0
    """Of a heading, from 0."""


# Word stores the names of its built-in styles in English, whatever language it shows them in.
_USES = [
    (Use.CAPTION, re.compile(r"\b(?:caption|legend)\b")),
    (
        Use.OTHER,
        re.compile(
            r"\b(?:(?:sub)?title|heading|authors?|affiliations?|date|keywords?|toc|index|table of"
            r"|bibliography|references?|quote|quotations?|block ?(?:text|quote)"
            r"|code|verbatim|preformatted|listing|macro)\b|^(?:header|footer|contents \d)$"
        ),
    ),
    (Use.LIST, re.compile(r"\b(?:list|bullet)\b")),
]
# A table's style may set these by row or column, so a run that turns one off there may stand out.
_FROM_TABLE = dict.fromkeys(("b", "i", "caps", "color"), "as the table has it")
_HEADING = re.compile(r"heading ([1-9])")
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+")


class Styles:
    def __init__(self, root: Element | None) -> None:
        styles = [] if root is None else [style for style in root if name(style) == "style"]
        self._styles = {attribute(style, "styleId"): style for style in styles}
        self._normal = next((attribute(style, "styleId") for style in styles if _is_normal(style)), "")
        self._defaults = settings_of(child(root, "docDefaults", "rPrDefault", "rPr"))
        self._purposes: dict[tuple[str, str, str], Purpose] = {}
        self._settings: dict[str, Settings] = {}
        self._looks: dict[object, Look] = {}

    def style_of(self, paragraph: Element) -> str:
        return value(paragraph, "pPr", "pStyle") or self._normal

    def purpose(self, paragraph: Element) -> Purpose:
        own = child(paragraph, "pPr")
        key = (self.style_of(paragraph), value(own, "outlineLvl"), value(own, "numPr", "numId"))
        if key not in self._purposes:
            self._purposes[key] = self._purpose(*key)
        return self._purposes[key]

    def look(
        self, style: str | None = None, properties: Element | None = None, in_table: bool = False
    ) -> Look:
        """Of a run with these properties in a paragraph of that style; by default, of plain text."""
        own = () if properties is None else properties
        key = (style, in_table, *((each.tag, *each.items()) for each in own))
        if key not in self._looks:
            self._looks[key] = combined(
                self._defaults | _FROM_TABLE if in_table else self._defaults,
                self._inherited(self._normal if style is None else style),
                self._inherited(value(properties, "rStyle")),
                settings_of(properties),
            )
        return self._looks[key]

    def _purpose(self, style_id: str, outline: str, numbering: str) -> Purpose:
        chain = self._chain(style_id)
        names = [value(style, "name") for style in chain] or [style_id]
        names = [" ".join(_WORD.findall(each)).lower() for each in names]
        levels = [outline]
        for index, each in enumerate(names):
            levels.append(value(chain[index], "pPr", "outlineLvl") if chain else "")
            if heading := _HEADING.fullmatch(each):
                levels.append(str(int(heading[1]) - 1))
        if re.fullmatch("[0-8]", level := next(filter(None, levels), "")):
            return Purpose(Use.HEADING, int(level))
        use = next((use for each in names for use, pattern in _USES if pattern.search(each)), Use.PROSE)
        lists = [numbering, *(value(style, "pPr", "numPr", "numId") for style in chain)]
        return Purpose(Use.LIST if use is Use.PROSE and next(filter(None, lists), "0") != "0" else use)

    def _inherited(self, style_id: str) -> Settings:
        if style_id not in self._settings:
            layers = [settings_of(child(style, "rPr")) for style in reversed(self._chain(style_id))]
            # A style that the file does not define may still be one that Word knows.
            unknown = {"style": style_id} if style_id and not layers else {}
            self._settings[style_id] = unknown | {key: layer[key] for layer in layers for key in layer}
        return self._settings[style_id]

    def _chain(self, style_id: str) -> list[Element]:
        chain: list[Element] = []
        while style_id and style_id in self._styles and len(chain) < MAX_ANCESTORS:
            chain.append(self._styles[style_id])
            style_id = value(chain[-1], "basedOn")
        return chain


def _is_normal(style: Element) -> bool:
    return attribute(style, "type") == "paragraph" and attribute(style, "default") in ("1", "true", "on")
