"""Math, code, links, mentions and quotations are kept as they are."""

import re
from collections.abc import Callable, Iterator

from humanizer.protect import Kind
from humanizer.validators.facts.findings import Finding, difference, failed
from humanizer.validators.facts.passage import Passage, is_opaque

_DELIMITERS = re.compile(r"^(?:\$\$?|\\[\[(])|(?:\$\$?|\\[\])])$")
# White space matters after a command and inside \text.
_MATH_PART = re.compile(r"\\(?:text|mbox)\w{0,4}\{[^{}]{0,200}\}|\\[A-Za-z]+(?=\s+[A-Za-z])\s|\S")
_SAME_SIGNS = str.maketrans({"−": "-", "·": "*", "×": "*", "²": "^2", "³": "^3", "µ": "μ"})
_NAMED_VALUE = re.compile(r"[\w ]+[=≈] ?[-−+~$€£]?[\d.,]+(?: ?[-–±] ?[\d.]+)?(?: ?[%°A-Za-zμµ/]+)?")
_INEQUALITY = re.compile(r"(?<![\w<])[^\W\d_]\w{0,2} ?(?:[<>]=?|[≤≥≠≪≫]) ?[^\W\d_]\w{0,2}(?![\w>])")
_QUOTED = re.compile(r"(?<![\w'])'(?=\w)(?:[^'\n]|(?<=\w)'(?=\w)){1,600}(?<=\S)'(?!\w)")


def check_math(original: Passage, rewrite: Passage) -> Iterator[Finding]:
    def marked(passage: Passage) -> list[str]:
        return [span.text for span in passage.spans if span.kind is Kind.MATH and is_opaque(span)]

    yield from _same("formula", marked(original), marked(rewrite), _math)
    lost, added = _plain_math(original, rewrite), _plain_math(rewrite, original)
    if lost or added:
        yield failed(difference("formula", lost, added))


def check_code(original: Passage, rewrite: Passage) -> Iterator[Finding]:
    yield from _same("code", _texts(original, Kind.CODE), _texts(rewrite, Kind.CODE))


def check_links(original: Passage, rewrite: Passage) -> Iterator[Finding]:
    yield from _same(
        "link", _texts(original, Kind.LINK), _texts(rewrite, Kind.LINK), lambda link: link.strip("<>")
    )


def check_mentions(original: Passage, rewrite: Passage) -> Iterator[Finding]:
    def mentions(passage: Passage, other: Passage) -> list[str]:
        # @smith2020 may have become [@smith2020].
        cited = {mark.key for mark in other.citations}
        return [text for text in _texts(passage, Kind.MENTION) if text not in cited]

    yield from _same("mention", mentions(original, rewrite), mentions(rewrite, original))


def check_quotations(original: Passage, rewrite: Passage) -> Iterator[Finding]:
    lost, added = _unquoted(original, rewrite), _unquoted(rewrite, original)
    if lost or added:
        yield failed(difference("quotation", lost, added))


def _texts(passage: Passage, kind: Kind) -> list[str]:
    return [span.text for span in passage.spans if span.kind is kind]


def _same(
    what: str, before: list[str], after: list[str], key: Callable[[str], str] = str
) -> Iterator[Finding]:
    """A second mention may give way to "it", so repeats do not count unless another takes the place."""
    old, new = [*map(key, before)], [*map(key, after)]
    if set(old) != set(new):
        kept = set(old) & set(new)
        lost, added = ([text for text in side if key(text) not in kept] for side in (before, after))
        yield failed(difference(what, lost, added))
    elif len(old) == len(new) and sorted(old) != sorted(new):
        at = next(index for index, pair in enumerate(zip(old, new, strict=True)) if pair[0] != pair[1])
        yield failed(difference(what, [before[at]], [after[at]]))


def _math(formula: str) -> str:
    return "".join(_MATH_PART.findall(" ".join(_DELIMITERS.sub("", formula).split())))


def _squeezed(text: str) -> str:
    return "".join(text.translate(_SAME_SIGNS).split())


def _plain_math(passage: Passage, other: Passage) -> list[str]:
    """Equations without markup that the other text lacks. Where one ends is a guess, so it is searched for."""
    found = [span.text for span in passage.spans if span.kind is Kind.MATH and not is_opaque(span)]
    there = _squeezed(other.text)
    return [
        text
        for text in (*found, *_INEQUALITY.findall(passage.prose))
        if _squeezed(text) not in there and not _NAMED_VALUE.fullmatch(text) and text not in other.prose
    ]


def _spoken(text: str) -> str:
    """The words alone, since quotation marks and the commas beside them vary."""
    return " ".join(["", *re.findall(r"[^\W_]+", text.casefold()), ""])


def _unquoted(passage: Passage, other: Passage) -> list[str]:
    single = [passage.text[slice(*m.span())] for m in _QUOTED.finditer(passage.prose) if m[0].count(" ") >= 2]
    there = _spoken(other.text)
    whole = passage.text.strip()
    return [
        text
        for text in (*_texts(passage, Kind.QUOTE), *single)
        if text != whole and _spoken(text) not in there
    ]
