"""Follows the headings of a document, to know which section a paragraph stands in."""

import re

from humanizer.documents.word.looks import is_bold
from humanizer.documents.word.prose import Prose

TYPED = 9
"""The level of a heading that has no style: below all that have one."""
MAX_TYPED_WORDS = 12

_REFERENCES = re.compile(
    r"(?i)(?:[\dIVX]{1,4}[.\d]{0,6}\s*)?"
    r"(?:references?(?: list| cited| and notes)?|bibliogra(?:phy|phie|f[ií]a|fie)|(?:works|literature) cited"
    r"|cited literature|literatur(?:verzeichnis)?|r[ée]f[ée]rences(?: bibliographiques)?|refer[eê]ncias"
    r"|список литературы|参考文献|참고문헌)[:.]?"
)


class Outline:
    def __init__(self) -> None:
        self._headings: list[tuple[int, str]] = []
        self.section: tuple[str, ...] = ()
        self.in_references = False

    def enter(self, level: int, title: str) -> None:
        if title:
            self._headings = [*(each for each in self._headings if each[0] < level), (level, title)]
            self.section = tuple(title for _, title in self._headings)
            self.in_references = any(map(_REFERENCES.fullmatch, self.section))


def is_typed_heading(prose: Prose) -> bool:
    """Many manuscripts have a short bold line where a heading style belongs."""
    title = prose.reading
    if _REFERENCES.fullmatch(title):
        return True
    is_short = len(title.split()) <= MAX_TYPED_WORDS and any(map(str.isalpha, prose.text))
    return is_bold(prose.look) and is_short and not title.endswith((".", "!", ",", ";"))
