"""Parses a document's XML safely, and names its elements alike in the transitional and strict dialects."""

from functools import lru_cache
from typing import TypeAlias

from lxml import etree

from humanizer.options import BadInput

Element: TypeAlias = etree._Element

MAX_NODES = 2_000_000
"""Elements and attributes of one part. Each takes about 200 bytes once parsed."""

_PREFIXES = {
    "{http://schemas.openxmlformats.org/wordprocessingml/2006/main": "",
    "{http://purl.oclc.org/ooxml/wordprocessingml/main": "",
    "{http://schemas.openxmlformats.org/officeDocument/2006/math": "m:",
    "{http://purl.oclc.org/ooxml/officeDocument/math": "m:",
}
_DOCTYPES = ["<!DOCTYPE".encode(encoding) for encoding in ("utf-8", "utf-16-le", "utf-16-be")]
_HAS_DTD = "It declares a DTD or XML entities, which Word never does. Save it again from Word."


def parsed(xml: bytes) -> Element:
    if any(doctype in xml for doctype in _DOCTYPES):
        raise BadInput(_HAS_DTD)
    # Comments and text are nodes too, so only an end tag that follows another tag is free.
    if xml.count(b"<") - xml.count(b"></") + xml.count(b"=") > MAX_NODES:
        raise BadInput("It is too large: its text has too much markup. Split it into shorter documents.")
    parser = etree.XMLParser(resolve_entities=False, load_dtd=False, no_network=True, huge_tree=False)
    try:
        root = etree.fromstring(xml, parser)
    except etree.XMLSyntaxError as error:
        cause = "is nested too deeply" if "depth" in str(error) else "cannot be read"
        raise BadInput(f"It is damaged: its XML {cause}. Open it in Word and save it again.") from error
    # In a rarer encoding, the search above misses it.
    if root.getroottree().docinfo.internalDTD is not None:
        raise BadInput(_HAS_DTD)
    return root


def name(element: Element) -> str:
    """Such as "p" for Word's own, "m:oMath" for math, "?:Other" for the rest, and "" for an XML comment."""
    return _name(element.tag)


def qualified(beside: Element, local: str) -> str:
    """The full name of an element or attribute, in the namespace of `beside`."""
    return beside.tag[: beside.tag.find("}") + 1] + local


def attribute(element: Element, local: str) -> str:
    return element.get(qualified(element, local), "")


def child(element: Element | None, *path: str) -> Element | None:
    for local in path:
        if element is not None:
            element = next(element.iterchildren(qualified(element, local)), None)
    return element


def value(element: Element | None, *path: str) -> str:
    """The `val` of the element at the end of the path, or "" if there is none."""
    found = child(element, *path)
    return "" if found is None else attribute(found, "val")


def contents(run: Element) -> list[Element]:
    return [part for part in run if name(part) not in ("rPr", "")]


@lru_cache(maxsize=1024)
def _name(tag: object) -> str:
    if not isinstance(tag, str):
        return ""
    namespace, _, local = tag.rpartition("}")
    return _PREFIXES.get(namespace, "?:") + local
