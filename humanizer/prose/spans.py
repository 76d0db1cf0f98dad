"""Finds what an editor must leave alone: math, code, citations, links, mentions, terms and quotations."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum

from humanizer.prose.equations import plain_equations
from humanizer.prose.marks import MARK, kind_of
from science.tables import any_of


class Kind(StrEnum):
    MATH = "MATH"
    CODE = "CODE"
    CITE = "CITE"
    LINK = "LINK"
    MENTION = "MENTION"
    TERM = "TERM"
    QUOTE = "QUOTE"
    BREAK = "BREAK"


@dataclass(frozen=True)
class Span:
    start: int
    end: int
    kind: Kind
    text: str


_OPEN, _CLOSE = r"[\[({<⟨【［]", r"[\])}>⟩】］]"
PLACEHOLDER = re.compile(
    # Without brackets only the exact spelling counts, since "term 001" could be prose.
    rf"(?P<open>(?:\\?{_OPEN}){{1,2}} ?)?(?<![A-Za-z])(?P<kind>{'|'.join(Kind)})"
    rf"(?(open)(?:\\?_|[ -])?(?P<number>\d{{1,4}}) ?(?P<close>(?:\\?{_CLOSE}){{1,2}})"
    r"|\\?_(?P<bare>\d{3,4})\b)",
    re.IGNORECASE,
)
"""A placeholder, also with the brackets, case or underscore that models bend."""

_YEAR = r"(?:(?:1[5-9]|20)\d\d[a-z]?|n\.d\.|in press|forthcoming)"
_NAME = r"(?:(?:van|von|de|der|den|del|da|di|le|la|al) ){0,2}[A-ZÀ-ÖØ-ÞĀ-Ž][\w'’.-]{0,40}"
_NOT_A_NAME = (
    r"(?!(?:January|February|March|April|May|June|July|August|September|October|November|December"
    r"|Spring|Summer|Autumn|Fall|Winter|Q[1-4]|FY) )"
)
_SOURCE = (
    rf"(?:(?:see also|see|e\.g\.,?|cf\.) )?{_NOT_A_NAME}{_NAME}"
    rf"(?:(?:,? (?:and|&) |, | ){_NAME}){{0,6}}(?: et al\.?)?,? {_YEAR}(?:, ?{_YEAR}){{0,6}}"
    r"(?:(?:, pp?\. ?|: ?|, )\d{1,5}(?:[-–]\d{1,5})?)?"
)
_URL_PART = r"(?:[^\s<>()\[\]\"“”`]|\([^\s()]{0,100}\))"

# Where two begin at one place, the first listed wins.
_PATTERNS = [
    (Kind.CODE, r"(?s:```.*?```)|``[^\n]{1,500}?``|`[^`\n]{1,500}`"),
    (Kind.CODE, r"\\verb(?P<edge>[^\w\s])[^\n]{0,200}?(?P=edge)|\\texttt\{[^{}]{0,200}\}"),
    (Kind.CODE, rf"\[(?:{'|'.join(Kind)})_\d{{3,4}}\]"),
    (Kind.MATH, r"(?s:\$\$.{1,2000}?\$\$|\\\[.{1,2000}?\\\]|\\\(.{1,1000}?\\\))"),
    (Kind.MATH, r"(?s:\\begin\{(?P<name>[a-zA-Z]{1,20}\*?)\}.{0,4000}?\\end\{(?P=name)\})"),
    # Pandoc's rule, which tells math from "$5 to $10".
    (Kind.MATH, r"(?<![\\$])\$(?![\s$])(?:[^$\n]|\n(?!\n)){1,500}?(?<![\s\\])\$(?!\d)"),
    (Kind.MATH, r"(?<![\\$])\$ [^$\n]{0,200}[=^_\\][^$\n]{0,200} \$(?!\d)"),
    (Kind.LINK, r"!?\[[^\[\]\n]{0,300}\]\((?:[^\s()]|\([^\s()]{0,100}\)){1,2000}\)"),
    (Kind.LINK, r"<(?:https?|mailto):[^<>\n]{1,2000}>|\\url\{[^{}]{1,2000}\}"),
    (Kind.LINK, rf"(?i:\b(?:(?:https?|ftp)://|www\.|doi: ?10\.|arxiv: ?\d)){_URL_PART}+(?<![.,;:!?'’*])"),
    (Kind.LINK, rf"\b10\.\d{{4,9}}/(?=\S{{0,40}}[A-Za-z.]\w){_URL_PART}+(?<![.,;:!?'’*])"),
    (Kind.LINK, r"(?<![\w.+-])[\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,5}"),
    (Kind.CITE, r"\\(?:\w{0,8}[Cc]ite\w{0,8}|\w{0,5}ref|label)\*?(?:\[[^\[\]]{0,80}\]){0,2}\{[^{}]{1,400}\}"),
    (Kind.CITE, r"\[[1-9]\d{0,3}(?: ?[,;–-] ?\d{1,4}){0,40}(?:, pp?\. ?\d{1,5}(?:[-–]\d{1,5})?)?\]"),
    (Kind.CITE, r"\[(?:[^\[\]@\n]{0,40} )?-?@\w[^\[\]\n]{0,300}\]|\[\^[\w-]{1,40}\]"),
    (Kind.CITE, rf"\({_SOURCE}(?:; ?{_SOURCE}){{0,20}}\)|\[{_SOURCE}(?:; ?{_SOURCE}){{0,20}}\]"),
    (
        Kind.MENTION,
        r"<(?:[@#!][!&]?[\w^]{1,40}(?:\|[^<>\n]{0,80})?|a?:\w{1,32}:\d{1,20}|t:\d{1,12}(?::\w)?)>",
    ),
    (Kind.MENTION, r"(?<![\w@])@[A-Za-z][\w.-]{0,40}(?<![.-])|(?<![\w:]):[a-z][a-z\d_+-]{1,30}:(?![\w:])"),
]
_KINDS = list(Kind)
_COMPILED = [(kind, re.compile(pattern)) for kind, pattern in _PATTERNS]
_QUOTATION = re.compile(r"(?<![\w\"])\"(?=\S)[^\"\n]{1,1500}(?<=\S)\"(?!\w)|“[^“”\n]{1,1500}”")
_TOKEN = re.compile(r"(?<![\w\\-])[^\W\d_]\w*(?:[-.]\w+)*")
# Plain acronyms stay in the text: models keep them, and the validators see if they do not.
_IDENTIFIER = re.compile(
    r"[A-Z]{2}-?\d|[A-Z][a-z]{0,3}\d+[A-Za-z]|\b[A-Z][a-z]{1,3}\d|[a-z]{2}[A-Z][a-z]|\w_\w"
    r"|\.(?:py|csv|json|toml|ya?ml|txt|tex|md)$"
)


def protected_spans(text: str, glossary: Sequence[str] = ()) -> list[Span]:
    """In order, and without overlaps."""
    islands = [Span(*m.span(), _KINDS[kind_of(m[0]) % len(_KINDS)], m[0]) for m in MARK.finditer(text)]
    found = [Span(*m.span(), kind, m[0]) for kind, pattern in _COMPILED for m in pattern.finditer(text)]
    marked = _disjoint(iter([*islands, *found]))
    rest = blanked(text, marked, "\0")
    loose = [
        *((Kind.QUOTE, at) for at in _quotations(rest)),
        *((Kind.MATH, at) for at in plain_equations(rest)),
        *((Kind.TERM, at) for at in _terms(rest, glossary)),
    ]
    return _disjoint(iter([*marked, *(Span(*at, kind, text[slice(*at)]) for kind, at in loose)]))


def blanked(text: str, spans: Sequence[Span], fill: str = "x") -> str:
    """The text with each character of the spans replaced, so that positions stay as they are."""
    parts, position = [], 0
    for span in spans:
        parts += [text[position : span.start], fill * (span.end - span.start)]
        position = span.end
    return "".join(parts) + text[position:]


def _disjoint(spans: Iterator[Span]) -> list[Span]:
    kept: list[Span] = []
    for span in sorted(spans, key=lambda span: (span.start, -span.end)):
        if not kept or span.start >= kept[-1].end:
            kept.append(span)
    return kept


def _quotations(text: str) -> Iterator[tuple[int, int]]:
    for match in _QUOTATION.finditer(text):
        # Marks round the whole text only say where the paste begins and ends.
        if len(match[0].split()) >= 3 and match[0] != text.strip():
            yield match.span()


def _terms(text: str, glossary: Sequence[str]) -> Iterator[tuple[int, int]]:
    if terms := [" ".join(term.lower().split()) for term in glossary if term.strip()]:
        choices = any_of(terms).replace(r"\ ", r"\s+")
        yield from (m.span() for m in re.finditer(rf"(?<!\w){choices}(?:e?s)?(?!\w)", text, re.IGNORECASE))
    yield from (m.span() for m in _TOKEN.finditer(text) if len(m[0]) <= 60 and _IDENTIFIER.search(m[0]))
