"""The top-level blocks of a Markdown text, each in its author's own characters."""

import re
from dataclasses import dataclass, field
from textwrap import dedent

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from arena.campaigns.sources.columns import Row
from arena.text import clean

# Only the lines of each block are wanted: inline markup would eat the stars of m*v*v.
_PARSER = (
    MarkdownIt("commonmark")
    .enable("table")
    .disable(["code", "lheading", "html_block", "reference", "inline"])
)
_HIDDEN = re.compile(r"\A---\n(?:[a-z_-]+:.*\n(?:[ -] .*\n)*)+---\n|^<!--(?s:.{0,5000}?)-->", re.MULTILINE)
_OTHER_BULLET = re.compile(r"^( *)[•◦▪‣●–][ \t]+", re.MULTILINE)
_OTHER_NUMBER = re.compile(r"^\((\d{1,4})\)[ \t]+", re.MULTILINE)
_UNDERLINED = re.compile(r"(?:\A|(?<=\n\n))([^\W\d][^\n=]{0,80}(?<![.!]))\n(={3,}|-{4,}) *$", re.MULTILINE)
_MARKER = re.compile(r"\s*(?:[-*+]|(\d+)[.)])(?:[ \t]+\[[ xX]\])?[ \t]*")


@dataclass
class Block:
    kind: str
    """One of heading, paragraph, fence, list, item, table and hr."""
    line: int
    text: str
    level: int = 0
    label: str | None = None
    items: list["Block"] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)


def blocks_of(text: str) -> list[Block]:
    text = clean(f"|{text}")[1:] + "\n"  # The bar keeps blank lines at the top, and so the line numbers.
    text = _HIDDEN.sub(lambda found: "\n" * found[0].count("\n"), text)
    text = _OTHER_NUMBER.sub(r"\1. ", _OTHER_BULLET.sub(r"\1- ", text))
    text = _UNDERLINED.sub(lambda found: f"{'#' if '=' in found[2] else '##'} {found[1]}\n", text)
    lines = text.split("\n")
    # Inside display maths, a line that starts with a sign is no bullet.
    masked = re.sub(r"\$\$\n(?:.+\n){1,30}? *\$\$", lambda found: re.sub(r"[-+*#]", "x", found[0]), text)
    return [_block(node, lines) for node in SyntaxTreeNode(_PARSER.parse(masked)).children]


def _block(node: SyntaxTreeNode, lines: list[str]) -> Block:
    start, end = node.map or (0, 0)
    own = lines[start:end]
    block = Block(node.type, start + 1, "\n".join(own).strip())
    if node.type == "heading":
        block.text, block.level = node.children[0].content, int(node.tag[1])
    elif node.type.endswith("_list"):
        block.kind, block.items = "list", [_block(child, lines) for child in node.children]
    elif node.type == "list_item" and (marker := _MARKER.match(own[0])):
        block.kind, block.label = "item", marker[1]
        block.text = "\n".join([own[0][marker.end() :], dedent("\n".join(own[1:]))]).strip()
    elif node.type == "table":
        block.rows = [
            Row(f"Line {number}", _cells(line))
            for number, line in enumerate(own, start + 1)
            if number != start + 2
        ]
    elif node.type == "blockquote":
        block.kind, block.text = "paragraph", re.sub(r"(?m)^ *> ?", "", block.text)
    return block


def _cells(line: str) -> list[str]:
    """The parser's own would drop those beyond the header's, and so cut a text at its first bar."""
    cells = re.split(r"(?<!\\)\|", line.strip().removeprefix("|").removesuffix("|"))
    return [re.sub(r"<br ?/?>", "\n", cell.replace("\\|", "|")).strip() for cell in cells]
