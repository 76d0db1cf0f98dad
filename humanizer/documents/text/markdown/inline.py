"""Tells a paragraph's words from its markup. markdown-it keeps no positions, so we run its rules."""

import html
import re
from collections.abc import Iterator

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline, link_pairs
from markdown_it.utils import EnvType
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.front_matter import front_matter_plugin

from humanizer.documents.text.passages import Piece, island, literal
from humanizer.prose.spans import Kind

PARSER = (
    MarkdownIt("commonmark", {"maxNesting": 40})
    .enable(["table", "strikethrough"])
    .use(front_matter_plugin)
    .use(footnote_plugin, move_to_end=False, always_match_refs=True)
    .use(dollarmath_plugin, allow_blank_lines=False)
    .disable(["inline", "math_inline"])
)
_RULES = list(zip(PARSER.inline.ruler.get_active_rules(), PARSER.inline.ruler.getRules(""), strict=True))
_KINDS = {
    **dict.fromkeys(("link", "image", "autolink"), Kind.LINK),
    **dict.fromkeys(("footnote_ref", "footnote_inline"), Kind.CITE),
}

_BRACES = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*+\})*+\})*+\}"
_ATTRIBUTES = r"\{:? ?(?:[#.=]|[\w-]+=)[^{}]*+\}"
# What pandoc, MyST and site generators add to CommonMark.
_EXTENSIONS = [
    (Kind.MATH, r"\$\$(?:[^$]|\$(?!\$))++\$\$|\$(?![\s$])(?:[^$\\]|\\[\s\S])++(?<!\s)\$(?!\d)"),
    (Kind.MATH, r"\\\((?:[^\\]|\\[^()])++\\\)|\\\[(?=[^\]]{0,200}[=^_]|\s)(?:[^\\]|\\[^\[\]])++\\\]"),
    (Kind.MATH, r"\\begin\{(?P<name>[A-Za-z]+\*?)\}[\s\S]{0,5000}?\\end\{(?P=name)\}"),
    (Kind.CITE, r"\[(?:[^\[\]@]*[\s;])?-?@[\w{][^\[\]]*+\](?![(\[])"),
    (Kind.CITE, r"(?<![^\W_])@(?:\w+(?:[:.#$%&+?<>~/-]\w+)*|\{[^{}]*+\})(?: \[[^\[\]@^]*+\](?![(\[]))?"),
    (Kind.CITE, rf"\\(?:\w{{0,8}}cite\w{{0,8}}|\w{{0,5}}ref|label)\*?(?:\[[^\[\]]*+\])*(?:{_BRACES})+"),
    (Kind.CODE, rf"\\[A-Za-z]+(?:\*?(?:\[[^\[\]]*+\])*(?:{_BRACES})+)?"),
    (Kind.CODE, rf"\{{[\w:-]+\}}`[^`]++`|\{{\{{[^{{}}]*+\}}\}}|\{{%[^{{}}]*%\}}|{_ATTRIBUTES}"),
    (Kind.CODE, r"<(?P<tag>code|kbd|samp|tt|var|sub|sup|q|cite|a)\b[^<>]*+>[^<]*+</(?P=tag)>"),
    (Kind.CODE, r"(?:  +|\\)\n[ \t]*"),
    (Kind.LINK, r"(?:(?:https?|ftp)://|www\.)(?:[^\s<>()\[\]`*\\]|\([^\s()]*+\))+(?<![.,;:!?'\"_])"),
    (Kind.LINK, r"!?\[\[[^\[\]]++\]\]"),
    (Kind.TERM, rf"\[[^\[\]]*+\]{_ATTRIBUTES}|\^[^\s^\[]++\^|(?<!~)~[^\s~]++~(?!~)"),
]
_EXTENSION = re.compile("|".join(f"(?P<n{n}>{pattern})" for n, (_, pattern) in enumerate(_EXTENSIONS)))
_CANDIDATE = re.compile(r"[!$&*<@\[\\^_`{~]|\b(?:https?://|ftp://|www\.)|(?<! )  +\n")
_ESCAPE = re.compile(r"\\[!-/:-@\[-`{-~]")
_MARKS = re.compile(r"(?<![^\W_])_+|_+(?![^\W_])|[*~^`]+|\]\([^()]*+\)|\]?\{[#.][^{}]*+\}|\[")


def inline_pieces(text: str, env: EnvType, offset: int = 0) -> list[Piece]:
    pieces: list[Piece] = []
    position = 0
    for piece in sorted(_markup(text, env), key=lambda piece: (piece.start, -piece.end)):
        if piece.start >= position:
            pieces += [*literal(text, position, piece.start), piece]
            position = piece.end
    pieces += literal(text, position, len(text))
    return [Piece(start + offset, end + offset, shown, fixed) for start, end, shown, fixed in pieces]


def words(text: str) -> str:
    return " ".join(_MARKS.sub("", text).split())


def _markup(text: str, env: EnvType) -> Iterator[Piece]:
    state = StateInline(text, PARSER, env, [])
    delimiters: list[tuple[int, int]] = []
    while candidate := _CANDIDATE.search(text, state.pos):
        start = state.pos = candidate.start()
        if match := _EXTENSION.match(text, start):
            kind = _EXTENSIONS[int(str(match.lastgroup)[1:])][0]
            yield island(*match.span(), kind, words(match[0]) if kind is Kind.TERM else match[0])
            state.pos = match.end()
        elif text[start] == "\\":
            if is_escape := bool(_ESCAPE.match(text, start)):
                yield Piece(start, start + 2, text[start + 1])
            state.pos += 1 + is_escape
        else:
            state.pending = "text"  # or delimiters with only skipped text between them count as one run
            rule = next((name for name, rule in _RULES if name != "text" and rule(state, False)), None)
            end = state.pos = max(state.pos, start + 1)
            if rule in ("emphasis", "strikethrough"):
                width, count = 1 + (rule == "strikethrough"), len(state.delimiters) - len(delimiters)
                delimiters += [(at, at + width) for at in range(end - count * width, end, width)]
            elif (
                rule == "entity" and (char := html.unescape(text[start:end])).isprintable() and len(char) == 1
            ):
                yield Piece(start, end, char)
            elif rule and (rule != "backticks" or text[start:end].strip("`")):
                yield island(start, end, _KINDS.get(rule, Kind.CODE), text[start:end])
    link_pairs(state)
    covered = 0
    for (start, _), delimiter in zip(delimiters, state.delimiters, strict=True):
        if delimiter.end >= 0 and start >= covered:
            covered = delimiters[delimiter.end][1]
            yield island(start, covered, Kind.TERM, words(text[start:covered]))
