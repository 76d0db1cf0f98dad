"""What the wording of a heading or a paragraph says of its place in a list."""

import re

_PARTS = (
    r"(?:testable )?predictions?|equations?|symbols|variables|parameters|assumptions?|rationale|mechanism|"
    r"reasoning|evidence|test|method|experiment|falsification|simulation|simulate|why|inputs|given|units|risks?"
)
_PART_HEADING = re.compile(
    rf"[*_]*(?:{_PARTS}|claim|statement|hypothesis|background|notes?)[*_:]*", re.IGNORECASE
)
_DETAIL = re.compile(
    rf"[*_`]*(?:(?i:{_PARTS})[*_]*:|(?:where|with|and|so|then) |(?:Where|Here,?) \S+ (?:=|is))"
)
_FORMULA = re.compile(r"\$\$|\\\[|\\begin|[`$]?[^\s=]{1,30} ?[=≈]")
_ASIDE = re.compile(
    r"(?:\d+\.? )?(?:intro(?:duction)?|background|context|overview|summary|about|notes?|references|sources|"
    r"(?:table of )?contents|(?:the )?problem(?: statement)?|goals?|next steps|conclusions?|to ?do):?",
    re.IGNORECASE,
)
_LABEL = re.compile(
    r"(?P<bold>\*\*|__)?(?P<label>(?i:hypothesis|idea|claim) #?(?:\d{1,4}|[A-Z])|HT?-?\d{1,4})"
    r"(?:[.:)]|\s[–—-])?(?P<shut>\*\*|__)?(?:[.:)]|\s[–—-])?(?<![^\W_])\s+"
    r"|(?P<alone>(?i:hypothesis|idea|claim) #?\w{1,4}|HT?-?\d{1,4}):?$"
)
_INTRODUCES = re.compile(
    r"\b(?:hypotheses|(?:this|the following) (?:list|file|document)|brainstorm\w*|listed below)\b|"
    r"(?:^|\b(?:some|few|our|my|these|of|two|three|four|five|\d+) )ideas\b|"
    r"\bideas\W*$|^(?:how|what|which) .*\?$|"
    r"^(?:here (?:are|is)|below (?:are|is)|these are|notes (?:from|on)|(?:author|date|draft)s?:)",
    re.IGNORECASE,
)


def is_part(heading: str) -> bool:
    """Such as "Prediction", under the heading of a hypothesis."""
    return bool(_PART_HEADING.fullmatch(heading))


def is_aside(heading: str) -> bool:
    return bool(_ASIDE.fullmatch(heading))


def is_detail(text: str) -> bool:
    """It only makes sense as more of the hypothesis before it."""
    return bool(_DETAIL.match(text))


def is_formula(text: str) -> bool:
    return bool(_FORMULA.match(text)) and len(re.findall(r"(?<![\\\w])[a-z]{4,}\b", text)) < 3


def is_introduction(text: str) -> bool:
    return "=" not in text and (bool(_INTRODUCES.search(text)) or text.rstrip("*_").endswith(":"))


def is_title(text: str) -> bool:
    return len(text.split()) <= 6 and not re.search(r"[\d=\n]|[.!]$", text)


def labelled(text: str) -> tuple[str | None, str]:
    """ "H3: Ice melts" as its label and the rest."""
    found = _LABEL.match(text)
    if not found:
        return None, text
    still_open = found["bold"] if found["bold"] and not found["shut"] else ""
    return found["label"] or found["alone"], still_open + text[found.end() :]


def names_a_group(text: str) -> bool:
    """As "Ideas for cooling:" does."""
    return text.rstrip("*_").endswith(":") and bool(_INTRODUCES.search(text.strip("*_")))
