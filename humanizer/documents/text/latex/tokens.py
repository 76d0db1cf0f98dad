"""Splits LaTeX into tokens and pairs whatever opens with what closes it, in one pass and without recursion.

pylatexenc's own parser is not used for this: it reads `%` and `$` in `\\url` and in listings as markup.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from humanizer.documents.text.latex.characters import SPELLED
from humanizer.documents.text.latex.definitions import Definitions

_TOKEN = re.compile(
    rf"""
    (?P<text>[^\\%{{}}$\[\]~`'&#^_\s-]++(?:[ '-][^\\%{{}}$\[\]~`'&#^_\s-]++)*+)
  | (?P<blank>[ \t]*+\n(?:[ \t]*+\n)++[ \t]*+)
  | (?P<space>[ \t]*+\n[ \t]*+|[ \t]++)
  | (?P<comment>%.*+(?:\n[ \t]*+%.*+)*+(?:\n[ \t]*+(?!\n))?)
  | (?P<tie>~|\\[ ,;:]|\\(?=\n))
  | (?P<letter>{SPELLED})
  | (?P<verbatim>\\(?P<code>verb|lstinline|mintinline|url|path)(?![A-Za-z])\*?(?:\[[^\]\n]{{0,200}}\])?
        (?:(?<=mintinline)\{{\w+\}})?(?P<edge>[^\s{{\[\\}}]).{{0,2000}}?(?P=edge)
      | \\(?P<link>url|href|path|nolinkurl|doi|lstinline|mintinline)(?:\[[^\]\n]{{0,200}}\])?
        (?:(?<=mintinline)\{{\w+\}})?\{{(?:[^{{}}\n]|\{{[^{{}}\n]*+\}})*+\}})
  | (?P<begin>\\begin\s*+\{{(?P<begun>[^{{}}\\\n]++)\}}|\\[(\[])
  | (?P<end>\\end\s*+\{{(?P<ended>[^{{}}\\\n]++)\}}|\\[)\]])
  | (?P<command>\\(?:[A-Za-z]++|.)\*?)
  | (?P<mark>``|''|[{{}}$\[\]&#^_])
  | (?P<other>---?|[\s\S])
    """.replace("&#", "&\\#"),
    re.VERBOSE,
)
_CONDITIONAL = re.compile(r"\\\\|\\%|%.*|\\(if(?!f\b|thenelse)[A-Za-z]*|fi|else)(?![A-Za-z])")
_BRACKETS = {"\\(": "(", "\\)": "(", "\\[": "[", "\\]": "["}


class Token(NamedTuple):
    kind: str
    """The name of a group in the pattern above, or the mark itself."""
    start: int
    end: int
    name: str = ""


def tokenized(text: str, definitions: Definitions) -> list[Token]:
    return list(_tokens(text, definitions))


def _tokens(text: str, definitions: Definitions) -> Iterator[Token]:
    position, recent = 0, ("", "")
    while match := _TOKEN.match(text, position):
        kind, name, (start, position) = str(match.lastgroup), "", match.span()
        if kind == "mark":
            kind = match[0]
        elif kind == "verbatim":
            kind, name = "command", match["code"] or match["link"]
        elif kind in ("begin", "end"):
            name = (match["begun"] or match["ended"] or _BRACKETS[match[0]]).strip()
            if kind == "begin" and name.rstrip("*") in definitions.verbatim:
                closing = rf"\end{{{name}}}"
                if (found := text.find(closing, position)) < 0:
                    yield Token(kind, start, position, name)
                    return
                kind, position = "skipped", found + len(closing)
        elif kind == "command":
            name = match[0][1:].removesuffix("*") or "*"
            if name == "iffalse" and "let" not in recent:
                kind, position = "skipped", _end_of_false(text, position)
            recent = (recent[1], name)
        yield Token(kind, start, position, name)


def _end_of_false(text: str, position: int) -> int:
    depth = 1
    for match in _CONDITIONAL.finditer(text, position):
        if name := match[1]:
            depth += name.startswith("if") - (name == "fi")
            if depth == 0 or (depth == 1 and name == "else"):
                return match.end()
    return len(text)


@dataclass
class _Group:
    """What is open inside one pair of braces."""

    opener: int
    environments: defaultdict[str, list[int]] = field(default_factory=lambda: defaultdict(list))
    brackets: list[int] = field(default_factory=list)
    math: int | None = None
    quotation: int | None = None


def paired(tokens: list[Token], definitions: Definitions) -> dict[int, int]:
    """For each token that opens something, the one that closes it."""
    closers: dict[int, int] = {}
    groups = [_Group(-1)]
    for at, (kind, _, _, name) in enumerate(tokens):
        group = groups[-1]
        if kind == "command" and name in definitions.openers:
            kind, name = "begin", definitions.openers[name]
        elif kind == "command" and name in definitions.closers:
            kind, name = "end", definitions.closers[name]
        if kind == "{":
            groups.append(_Group(at))
        elif kind == "}" and len(groups) > 1:
            closers[groups.pop().opener] = at
        elif kind == "begin":
            group.environments[name].append(at)
            group.quotation = group.quotation if name == "(" else None
        elif kind == "end" and group.environments[name]:
            closers[group.environments[name].pop()] = at
            group.quotation = group.quotation if name == "(" else None
        elif kind == "$":
            _pair_dollar(tokens, at, group, closers)
        elif kind == "blank":
            group.brackets, group.math, group.quotation = [], None, None
        elif group.math is None and not group.environments.get("("):
            if kind == "[":
                group.brackets.append(at)
            elif kind == "]" and group.brackets:
                closers[group.brackets.pop()] = at
            elif kind == "``" and group.quotation is None:
                group.quotation = at
            elif kind == "''" and group.quotation is not None:
                closers[group.quotation], group.quotation = at, None
    return closers


def _pair_dollar(tokens: list[Token], at: int, group: _Group, closers: dict[int, int]) -> None:
    opener = group.math
    if opener is None:
        group.math = at
    elif tokens[opener + 1].kind != "$" or (at > opener + 2 and tokens[at - 1].kind == "$"):
        closers[opener], group.math = at, None
