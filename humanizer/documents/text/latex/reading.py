"""Walks a LaTeX file for its prose."""

from collections.abc import Iterator
from typing import NamedTuple

from humanizer.documents.model import Role
from humanizer.documents.text.latex import names
from humanizer.documents.text.latex.paragraph import Paragraph
from humanizer.documents.text.latex.syntax import Call, Syntax
from humanizer.documents.text.passages import Outline, Passage, passage
from humanizer.prose.spans import Kind

MAX_DEPTH = 30


class Setting(NamedTuple):
    role: Role = Role.BODY
    is_abstract: bool = False
    depth: int = 0


class Include(NamedTuple):
    command: str
    folder: str
    name: str
    setting: Setting


Found = Iterator[Passage | Include]


class Reader:
    """Lazy, so that an included file can be read, and move the outline, before what follows it."""

    def __init__(self, syntax: Syntax, outline: Outline) -> None:
        self._syntax, self._tokens, self._outline = syntax, syntax.tokens, outline
        self._paragraph = Paragraph(syntax)

    def read(self, setting: Setting) -> Found:
        body, last = self._syntax.body, len(self._tokens) - 1
        if body is None:
            return self._prose(0, last, setting)
        return self._prose(body + 1, self._syntax.closers.get(body, last), setting)

    def _prose(self, at: int, stop: int, setting: Setting) -> Found:
        if setting.depth > MAX_DEPTH:
            raise self._syntax.refusal(at - 1, f"is nested more than {MAX_DEPTH} deep")
        syntax, inner = self._syntax, setting._replace(depth=setting.depth + 1)
        position = 0
        while at < stop:
            kind, start, _, name = self._tokens[at]
            following = at + 1
            if (kind, name) in (("command", "endinput"), ("end", "document")):
                break
            if kind == "begin" or (kind == "command" and at in syntax.closers):
                following = syntax.closer(at) + 1
                yield from self._environment(at, setting, inner)
            elif kind == "command":
                call = syntax.call(at)
                following, position = call.following, call.end
                yield from self._command(at, call, setting, inner)
            elif kind == "{":
                following = syntax.closer(at) + 1
                if any(self._tokens[n].kind == "blank" for n in range(at, following)):
                    yield from self._ended(setting)
                    yield from self._prose(at + 1, following - 1, inner)
                else:
                    self._paragraph.add_group(at, following)
            elif kind == "$" or (kind == "``" and at in syntax.closers):
                following = syntax.closer(at) + 1
                sort, reading = (Kind.MATH, "") if kind == "$" else (Kind.QUOTE, syntax.words(at, following))
                self._paragraph.add_island(start, self._tokens[following - 1].end, sort, reading)
            elif kind == "}":
                raise syntax.refusal(at, "closes nothing")
            elif kind in ("blank", "skipped", "end"):
                yield from self._ended(setting)
            else:
                self._paragraph.add(at, max(start, position))
            at = following
        yield from self._ended(setting)

    def _ended(self, setting: Setting) -> Found:
        paragraph, self._paragraph = self._paragraph, Paragraph(self._syntax)
        section = ("Abstract",) if setting.is_abstract else self._outline.section
        if found := passage(paragraph.prose(), setting.role, section):
            yield found

    def _environment(self, at: int, setting: Setting, inner: Setting) -> Found:
        token, closer = self._tokens[at], self._syntax.closers[at]
        name = token.name if token.kind == "begin" else self._syntax.definitions.openers[token.name]
        name = name.rstrip("*")
        if name in names.MATH:
            self._paragraph.add_island(token.start, self._tokens[closer].end, Kind.MATH)
            return
        yield from self._ended(setting)
        first = self._syntax.call(at).following
        if name in names.LISTS:
            yield from self._prose(first, closer, inner._replace(role=Role.LIST))
        elif name == "abstract":
            yield from self._prose(first, closer, inner._replace(is_abstract=True))
        elif name in self._syntax.definitions.prose:
            yield from self._prose(first, closer, inner)
        elif name in names.FLOATS:
            while first < closer:
                if self._tokens[first].kind == "command" and self._tokens[first].name in names.CAPTIONS:
                    call = self._syntax.call(first)
                    yield from self._command(first, call, setting, inner)
                    first = call.following
                else:
                    first += 1

    def _command(self, at: int, call: Call, setting: Setting, inner: Setting) -> Found:
        name = self._tokens[at].name
        if name not in names.STRUCTURE:
            self._paragraph.add_command(at, call.following, call.end)
            return
        yield from self._ended(setting)
        if name in names.INCLUDES:
            yield include(self._syntax, at, setting)
        elif call.groups:
            first, closer = call.groups[-1] + 1, self._syntax.closers[call.groups[-1]]
            if name in names.HEADINGS:
                self._outline.enter(names.HEADINGS[name], self._syntax.words(first, closer))
            elif name == "hypertarget":  # pandoc puts each heading in one
                yield from self._prose(first, closer, inner)
            elif name in names.CAPTIONS:
                yield from self._prose(first, closer, inner._replace(role=Role.CAPTION))
            elif name == "abstract":
                yield from self._prose(first, closer, inner._replace(is_abstract=True))


def include(syntax: Syntax, at: int, setting: Setting) -> Include:
    token, call = syntax.tokens[at], syntax.call(at)
    parts = [syntax.inside(group) for group in call.groups] or [syntax.text[token.end : call.end]]
    folder, name = (part.strip().strip('"') for part in ["", *parts][-2:])
    return Include(token.name, folder, name, setting)
