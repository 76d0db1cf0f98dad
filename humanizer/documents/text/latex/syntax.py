"""A LaTeX file's tokens, and how far each construct reaches."""

import re
from typing import NamedTuple

from humanizer.documents.text.latex import names
from humanizer.documents.text.latex.characters import meaning
from humanizer.documents.text.latex.definitions import Definitions
from humanizer.documents.text.latex.tokens import Token, paired, tokenized
from humanizer.documents.text.source import Source
from humanizer.options import BadInput

_LENGTH = r"[-+]?(?:\d*[.,])?\d+ ?(?:pt|em|ex|cm|mm|in|bp|pc|sp|mu|fil+)\b"
# What TeX's own commands read without braces: \vskip 2pt plus 1fil, \looseness=-1, \char92.
_QUANTITY = re.compile(rf" ?=? ?{_LENGTH}(?: (?:plus|minus) ?{_LENGTH})*|=[-+]?\d+|\d+")
_FILE_NAME = re.compile(r"[ \t]+([^\s{}%\\]+)")


class Call(NamedTuple):
    """A command with its arguments."""

    following: int
    """The first token that is not wholly part of it."""
    end: int
    """Where it ends in the text, which may be inside that token."""
    groups: list[int]
    """The opening brace of each argument."""


class Syntax:
    def __init__(self, source: Source, definitions: Definitions) -> None:
        self.source, self.text, self.definitions = source, source.text, definitions
        self.tokens = tokenized(self.text, definitions)
        self.closers = paired(self.tokens, definitions)
        self.tokens.append(Token("stop", len(self.text), len(self.text)))
        self.body = self._body()
        """The token that begins the document. A fragment has none."""

    def _body(self) -> int | None:
        at = 0
        while at < len(self.tokens):
            token = self.tokens[at]
            if token.kind == "begin" and token.name == "document":
                return at
            at = self.closers.get(at, at) + 1 if token.kind == "{" else at + 1
        return None

    def closer(self, at: int) -> int:
        if at not in self.closers:
            raise self.refusal(at, "is never closed")
        return self.closers[at]

    def refusal(self, at: int, problem: str) -> BadInput:
        token = self.tokens[at]
        what, line = self.text[token.start : token.end][:60], self.source.line(token.start)
        return BadInput(
            f"It is not valid LaTeX: the {what} on line {line} {problem}. Fix that and try again."
        )

    def call(self, at: int) -> Call:
        tokens, command = self.tokens, self.tokens[at]
        is_command = command.kind == "command"
        wanted = self.definitions.arguments.get(command.name, 0) if is_command else 0
        groups: list[int] = []
        if command.name in names.BARE and is_command:
            return Call(at + 1, command.end, groups)
        if command.name in ("def", "gdef", "edef", "xdef"):
            while tokens[at + 1].kind not in ("{", "}", "blank", "stop"):
                at += 1
        elif command.name == "input" and (name := _FILE_NAME.match(self.text, command.end)):
            return self._up_to(at, name.end())
        elif self.text[command.end - 1].isalpha() and (quantity := _QUANTITY.match(self.text, command.end)):
            return self._up_to(at, quantity.end())
        # A heading, an item or a caption is followed by prose, which may itself begin with a brace.
        is_exact = command.name in (*names.HEADINGS, *names.INCLUDES, "item", "caption", "label")
        while not (is_exact and groups and wanted <= 0):
            ahead = at + 1
            while tokens[ahead].kind in ("space", "comment"):
                ahead += 1
            token, touches = tokens[ahead], ahead == at + 1
            is_sealed = tokens[at].kind == "}" and tokens[at - 1].kind == "{"
            if token.kind == "{" and (wanted > 0 or (not is_exact and (touches or is_command))):
                groups.append(ahead)
                at, wanted = self.closer(ahead), wanted - 1
            elif token.kind == "[" and ahead in self.closers and not is_sealed:
                if not (touches or wanted > 0 or command.name in ("item", "\\") or not is_command):
                    break
                at = self.closers[ahead]
            elif wanted > 0 and token.kind in ("command", "letter"):
                at, wanted = ahead, wanted - 1
            elif wanted > 0 and token.kind == "text":
                return self._up_to(at, min(token.start + wanted, token.end))
            else:
                break
        return Call(at + 1, tokens[at].end, groups)

    def _up_to(self, at: int, end: int) -> Call:
        while self.tokens[at].end <= end and self.tokens[at].kind != "stop":
            at += 1
        return Call(at, end, [])

    def inside(self, group: int) -> str:
        return self.text[self.tokens[group].end : self.tokens[self.closers[group]].start]

    def words(self, first: int, following: int) -> str:
        """Roughly what those tokens print."""
        parts = []
        while first < following:
            kind, start, end, name = self.tokens[first]
            if kind == "$" and first in self.closers:
                first = self.closers[first]
                parts.append(self.text[start : self.tokens[first].end])
            elif kind == "command" and names.INVISIBLE.fullmatch(name):
                first = max(first, self.call(first).following - 1)
                parts.append(" ")
            elif kind == "command" and self.closers.get(first + 1, first + 2) == first + 2:
                parts.append(self._printed(name))
            elif kind in ("letter", "``", "''") or (kind == "other" and self.text[start] in "-`"):
                parts.append(meaning(self.text[start:end]))
            elif kind in ("space", "tie", "blank") or (kind == "}" and self.tokens[first + 1].kind == "{"):
                parts.append(" ")
            elif kind in ("text", "other", "[", "]"):
                parts.append(self.text[start:end])
            first += 1
        return " ".join("".join(parts).split())

    def _printed(self, name: str) -> str:
        if name in ("LaTeX", "TeX"):
            return name
        return re.sub(r"\\(?:[A-Za-z]+|.)|[{}]|#\d", "", self.definitions.expansion(name))
