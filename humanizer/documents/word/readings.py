"""Says what a reader sees in an element that is not plain text."""

import re
from collections.abc import Iterator, Sequence

from humanizer.documents.model import ISLAND, Island
from humanizer.documents.word.markup import Element, attribute, child, name, value
from humanizer.prose.spans import Kind

REMOVED = {"del", "moveFrom"}
NOTE_REFERENCES = {"footnoteReference", "endnoteReference"}
HYPHENS = {"noBreakHyphen": "\u2011", "softHyphen": ""}
UNPRINTABLE = re.compile(f"[\0-\x1f\x7f-\x9f\u2028\u2029{ISLAND}]")

_DRAWINGS = {"drawing", "pict", "object", "?:AlternateContent"}
_MATH = {"m:oMath", "m:oMathPara"}
_SPACES = {"tab", "ptab", "br", "cr"}
_CONTAINERS = {"r", "ins", "moveTo", "hyperlink", "fldSimple", "sdt", "smartTag", "customXml", *REMOVED}
_CITATION = re.compile(r"(?i)zotero|mendeley|csl_citation|\bEN\.CITE|citavi|paperpile|\bCITATION\b|NOTEREF")
_LINK = re.compile(r"\b(?:HYPERLINK|REF|PAGEREF)\b")
_NOTATION = {"m:sup": "^{%s}", "m:sub": "_{%s}", "m:num": "(%s)/", "m:den": "(%s)", "m:d": "(%s)"}
# The Symbol font keeps Greek letters and signs where other fonts keep these.
_SYMBOLS = dict(
    zip(
        "abgdezhqiklmnxprstufcywDFGLPQSW£³±´°»¹®<>=+-",
        "αβγδεζηθικλμνξπρστυφχψωΔΦΓΛΠΘΣΩ≤≥±×°≈≠→<>=+−",
        strict=True,
    )
)


class Readings:
    def __init__(self) -> None:
        self._numbers: dict[tuple[str, str], int] = {}

    def island(self, elements: Sequence[Element]) -> Island:
        """For neighbours that belong together, such as the runs of a field."""
        text = self.text(elements)
        kind = _kind([*elements, *(leaf for element in elements for leaf in leaves(element))], text)
        return Island(kind, text or ("[citation]" if kind is Kind.CITE else "[object]"))

    def text(self, elements: Sequence[Element]) -> str:
        return printable("".join(self._leaf(leaf) for element in elements for leaf in leaves(element)))

    def _leaf(self, leaf: Element) -> str:
        tag = name(leaf)
        if tag == "t":
            return leaf.text or ""
        if tag in NOTE_REFERENCES:
            return f"[^{self._numbers.setdefault(note_of(leaf), len(self._numbers) + 1)}]"
        if tag in _MATH:
            return f"${_linear(leaf).strip() or '…'}$"
        if tag == "sym":
            return _symbol(leaf)
        return "[image]" if tag in _DRAWINGS else " " if tag in _SPACES else HYPHENS.get(tag, "")


def leaves(element: Element, removed: bool = False) -> Iterator[Element]:
    """The contents of the runs inside, with each drawing and equation as one."""
    tag = name(element)
    if tag.endswith("Pr") or (tag in REMOVED and not removed):
        return
    if tag in _DRAWINGS or tag in _MATH or tag == "fldChar" or (not len(element) and tag not in _CONTAINERS):
        yield element
    else:
        for inner in element:
            yield from leaves(inner, removed)


def note_of(element: Element) -> tuple[str, str]:
    """The same for a note and for a reference to it."""
    return name(element).removesuffix("Reference"), attribute(element, "id")


def printable(text: str) -> str:
    return UNPRINTABLE.sub(" ", text.replace(ISLAND, "[object]"))


def _kind(elements: list[Element], text: str) -> Kind:
    tags = {name(element) for element in elements}
    code = "".join(map(_instruction, elements))
    if tags & NOTE_REFERENCES or _CITATION.search(code):
        return Kind.CITE
    if tags & _MATH:
        return Kind.MATH
    if "hyperlink" in tags or _LINK.search(code):
        return Kind.LINK
    return Kind.TERM if text.strip() and tags & {"t", "sym"} else Kind.CODE


def _instruction(element: Element) -> str:
    match name(element):
        case "instrText":
            return element.text or ""
        case "fldSimple":
            return attribute(element, "instr")
        case "sdt":
            is_citation = child(element, "sdtPr", "citation") is not None
            return " CITATION " if is_citation else value(element, "sdtPr", "tag")
    return ""


def _linear(math: Element) -> str:
    tag = name(math)
    if tag == "m:t":
        return math.text or ""
    inner = "" if tag in REMOVED else "".join(map(_linear, math))
    if tag == "m:nary":
        return (value(math, "naryPr", "chr") or "∫") + inner
    return ("√(%s)" if tag == "m:rad" else _NOTATION.get(tag, "%s")) % inner if inner else ""


def _symbol(symbol: Element) -> str:
    code = attribute(symbol, "char")[-2:]
    if attribute(symbol, "font") == "Symbol" and re.fullmatch("[0-9A-Fa-f]{2}", code):
        return _SYMBOLS.get(chr(int(code, 16)), "[symbol]")
    return "[symbol]"
