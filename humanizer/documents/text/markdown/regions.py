"""Hides what CommonMark would take for prose: other front matter, pandoc's tables and raw LaTeX."""

import re

_FRONT_MATTER = re.compile(
    r"\s*+(?:\+\+\+\n(?:.*\n)*?\+\+\+$"
    r"|---[ \t]*\n(?=.*\S)(?:.*\n)*?(?:---|\.\.\.)[ \t]*$|(?:%.*\n(?: +\S.*\n)*)+)",
    re.MULTILINE,
)
_OPENING = re.compile(
    r"^[ \t]*(?P<fence>`{3,}(?!.*`)|~{3,})"
    r"|(?<=\n\n) {0,3}(?P<rule>-{3}[- ]*)\n(?=[ \t]*[^\s#])"
    r"|(?<=\n\n)[ \t]*\$\$[ \t]*$"
    r"|^ {0,3}\\begin\{(?P<name>[A-Za-z]+\*?)\}",
    re.MULTILINE,
)
_LONGEST = 20_000


def without_foreign_blocks(text: str) -> str:
    """They become blank lines of the same length, so that positions stay as they are."""
    front = _FRONT_MATTER.match(text)
    spans = [front.span()] if front else []
    position = front.end() if front else 0
    while opening := _OPENING.search(text, position):
        position = opening.end()
        if opening["fence"]:
            pattern = rf"\n[ \t]*{opening['fence']}+[ \t]*$"
        elif opening["rule"]:
            pattern = r"^ {0,3}(?:-{3}[- ]*|\.\.\.)(?=\n\n|\n?\Z)"
        else:
            pattern = re.escape(rf"\end{{{opening['name']}}}" if opening["name"] else "$$")
        if closing := re.compile(pattern, re.MULTILINE).search(text, position, position + _LONGEST):
            # Math or an environment inside one paragraph is an island of that paragraph.
            if opening["rule"] or (not opening["fence"] and "\n\n" in text[position : closing.end()]):
                spans.append((opening.start(), closing.end()))
            position = closing.end()
    parts, position = [], 0
    for start, end in spans:
        parts += [text[position:start], re.sub(".", " ", text[start:end])]
        position = end
    return "".join(parts) + text[position:]
