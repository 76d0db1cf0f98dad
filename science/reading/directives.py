"""Finds the `simulate:` lines of a hypothesis. They are for stage 3, and the checks do not read them."""

import re
from typing import NamedTuple

_PAIR = r"[^\W\d]\w{0,40}'?(?:/dt)? ?[=<>≤≥≈]"
_LINE = re.compile(
    rf"(?i:\bsimulate)[*_]{{0,2}}:[*_` \t]{{0,8}}(?P<request>[A-Za-z_-]{{2,40}}[:,]?(?=\s{{1,20}}{_PAIR})"
    r"(?:(?!(?<=[.!]) [A-Z][a-z]* [a-z]).)*"
    rf"(?:\n(?:[ \t]{{1,20}}{_PAIR}|[ \t]{{0,20}}(?i:claim) ?: ?{_PAIR}).*)*)"
)
_BROKEN = re.compile(r"(?im)^[ \t*_`>-]{0,8}simulate[*_]{0,2}:[*_` \t]{0,8}(?P<request>\w.*)")


class Directive(NamedTuple):
    quote: str
    request: str


def directives(text: str) -> list[Directive]:
    """With none that is well formed, those that were meant as one, so that their author hears why not."""
    found = list(_LINE.finditer(text)) or list(_BROKEN.finditer(text))
    return [Directive(match[0].strip(), match["request"]) for match in found]


def without_directives(text: str) -> str:
    """Every other character keeps its place."""
    if "simulate" not in text.lower():
        return text
    return _LINE.sub(lambda match: "\n".ljust(len(match[0])), text)
