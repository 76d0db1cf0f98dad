"""Splits prose into sentences."""

import re

from humanizer.prose.spans import Kind, blanked, protected_spans

_BREAK = re.compile(
    r"(?P<stop>(?<![.!?…])[.!?…]++[\"”’')\]*_]{0,3}\0*+)\s++(?=[\"“‘'(\[*_$#•-]{0,3}[^\W_a-z]|[a-z]{1,3}[A-Z])"
    r"|\n[ \t]*+\n\s*+|\n(?=[ \t]*+(?:[-*•#>]|\d{1,3}[.)]) )"
)
_NEVER_LAST = re.compile(
    r"(?:\b(?:Dr|Mr|Mrs|Ms|Prof|St|Mt|Jr|Sr|Gen|Rev|Sen|Gov|vs|cf|viz|approx|ca|resp|e\.g|i\.e|U\.S|U\.K)"
    r"|(?:^|\n)[ \t]*\d{1,3})\Z"
)
_BEFORE_A_LABEL = re.compile(
    r"(?i)\b(?:figs?|eqn?s?|refs?|secs?|sect|tabs?|ch|chap|app|suppl?|vols?|nos?|pp?|al|c|v"
    r"|jan|feb|aug|sept?|oct|nov|dec)\Z"
)
_LABEL = re.compile(r"[\d(\[]|[A-Z]\.?\d|[IVX]+\b")
# "J. Smith" is a name, while "at 300 K. The" and "in Appendix B. The" end a sentence.
_INITIAL = re.compile(r"(?<![\d°])(?<!\d )(?<!\w)[A-Z]\Z")
_OPENER = re.compile(
    r"(?:The|This|These|That|Those|An?|It|Its|We|Our|In|On|At|As|For|To|If|When|But|However|They|There"
    r"|Both|Each|All|After|By|With|No|He|She|I)\b(?!\.)"
)


def sentence_spans(text: str) -> list[tuple[int, int]]:
    spans = [span for span in protected_spans(text) if span.kind is not Kind.QUOTE]
    plain = blanked(text, [span for span in spans if span.kind is not Kind.CITE], "X")
    plain = blanked(plain, [span for span in spans if span.kind is Kind.CITE], "\0")
    found, start = [], 0
    for match in _BREAK.finditer(plain):
        if match["stop"] == "." and "\n\n" not in match[0] and _abbreviates(plain, match):
            continue
        found.append((start, match.end("stop") if match["stop"] else match.start()))
        start = match.end()
    found.append((start, len(text)))
    return [
        (end - len(text[start:end].lstrip()), start + len(text[start:end].rstrip()))
        for start, end in found
        if text[start:end].strip()
    ]


def sentences(text: str) -> list[str]:
    return [text[start:end] for start, end in sentence_spans(text)]


def _abbreviates(text: str, stop: re.Match[str]) -> bool:
    window = (max(0, stop.start() - 12), stop.start())
    return bool(
        _NEVER_LAST.search(text, *window)
        or (_BEFORE_A_LABEL.search(text, *window) and _LABEL.match(text, stop.end()))
        or (_INITIAL.search(text, *window) and not _OPENER.match(text, stop.end()))
    )
