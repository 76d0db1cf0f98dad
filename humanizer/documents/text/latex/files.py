"""Reads one LaTeX file, or a project of them."""

import posixpath
import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence

from humanizer.documents.archives import packed, unpacked
from humanizer.documents.model import Block, Document, Edit
from humanizer.documents.text.document import TextDocument, rewritten
from humanizer.documents.text.latex import names
from humanizer.documents.text.latex.definitions import Definitions
from humanizer.documents.text.latex.main_file import main_files
from humanizer.documents.text.latex.reading import Include, Reader, Setting, include
from humanizer.documents.text.latex.syntax import Syntax
from humanizer.documents.text.latex.writing import Writer
from humanizer.documents.text.passages import Outline, Passage
from humanizer.documents.text.source import Source
from humanizer.options import BadInput

MAX_INCLUDE_DEPTH = 15
"""TeX's own limit."""
_NOT_PROSE = re.compile(r"(?i)\.(?:sty|cls|def|cfg|bbl|bib|tikz|pgf|pdf_tex|pstex_t|aux)$")
_MOST_NAMED = 10


def read_latex(data: bytes) -> Document:
    source, definitions = Source(data), Definitions()
    definitions.learn(source.text)
    found = list(Reader(Syntax(source, definitions), Outline()).read(Setting()))
    passages = [item for item in found if isinstance(item, Passage)]
    others = [posixpath.join(item.folder, item.name) for item in found if isinstance(item, Include)]
    notes = [f"It includes {_listed(others)}: give the folder or zip to edit them too."] if others else []
    return TextDocument(source, passages, Writer(definitions, passages, source), notes)


def read_project(data: bytes) -> Document:
    return Project(unpacked(data))


class Project:
    def __init__(self, files: dict[str, bytes]) -> None:
        self._files = files
        self._paths = {_normal(path): path for path in files}
        self._definitions, self._outline = Definitions(), Outline()
        self._sources: dict[str, Source] = {}
        self._passages: list[tuple[str, Passage]] = []
        self.notes: list[str] = []
        main, *others = main_files(files)
        self._root = posixpath.dirname(_normal(main))
        for path in files:
            if path.endswith(".sty") and "__MACOSX" not in path:
                self._definitions.learn(files[path].decode("latin-1"))
        try:
            self._read(main, self._root, Setting(), 0)
        except BadInput as error:
            raise BadInput(f"Its main file is {main}. {error}") from error
        if unread := [path for path in others if path not in self._sources]:
            self.notes.append(f"{main} was taken as the main file. Not edited: {_listed(unread)}.")
        self.notes = list(dict.fromkeys(self.notes))
        self.blocks: Sequence[Block] = [passage.block for _, passage in self._passages]

    def write(self, edits: Mapping[int, Sequence[Edit]], untracked: Collection[int] = ()) -> bytes:
        by_file: defaultdict[str, list[tuple[Passage, Sequence[Edit]]]] = defaultdict(list)
        for number, (path, passage) in enumerate(self._passages):
            by_file[path].append((passage, edits.get(number, ())))
        files = dict(self._files)
        for path, changes in by_file.items():
            source = self._sources[path]
            writer = Writer(self._definitions, [passage for passage, _ in changes], source)
            files[path] = rewritten(source, writer, changes)
        return packed(files)

    def _read(self, path: str, base: str, setting: Setting | None, depth: int) -> None:
        """A file that the preamble includes has no setting: it is read only for its definitions."""
        source = self._sources[path] = Source(self._files[path])
        self._definitions.learn(source.text)
        syntax = Syntax(source, self._definitions)
        preamble = syntax.tokens if setting is None else syntax.tokens[: syntax.body or 0]
        inputs = [
            at
            for at, token in enumerate(preamble)
            if token.kind == "command" and token.name in names.INCLUDES
        ]
        for at in inputs:
            self._follow(include(syntax, at, Setting()), path, base, None, depth)
        if setting is None:
            return
        for item in Reader(Syntax(source, self._definitions) if inputs else syntax, self._outline).read(
            setting
        ):
            if isinstance(item, Passage):
                self._passages.append((path, item))
            else:
                self._follow(item, path, base, item.setting, depth)

    def _follow(self, target: Include, parent: str, base: str, setting: Setting | None, depth: int) -> None:
        name = posixpath.join(target.folder, target.name)
        folders = [base, self._root, posixpath.dirname(_normal(parent))]
        if target.folder and not target.command.startswith("sub"):
            folders.insert(0, self._root)
        tried = (
            _normal(posixpath.join(folder, name + ending)) for folder in folders for ending in (".tex", "")
        )
        path = next((self._paths[path] for path in tried if path in self._paths), None)
        if path is None:
            if setting is not None:
                self.notes.append(f"{parent} includes {name[:80]}, which is not in the project.")
        elif depth >= MAX_INCLUDE_DEPTH:
            self.notes.append(f"{path} was not edited: it is included more than {MAX_INCLUDE_DEPTH} deep.")
        elif path not in self._sources and not _NOT_PROSE.search(path):
            if target.command not in ("input", "include"):
                base = posixpath.dirname(_normal(path))
            count = len(self._passages)
            try:
                self._read(path, base, setting, depth + 1)
            except BadInput as error:
                self._passages[count:] = [found for found in self._passages[count:] if found[0] != path]
                self.notes.append(f"{path} was not edited. {error}")


def _normal(path: str) -> str:
    """Windows may zip with backslashes, and macOS with decomposed accents."""
    return posixpath.normpath(unicodedata.normalize("NFC", path.replace("\\", "/")))


def _listed(paths: list[str]) -> str:
    paths = [path[:80] for path in dict.fromkeys(paths)]
    more = len(paths) - _MOST_NAMED
    return ", ".join(paths[:_MOST_NAMED]) + (f" and {more} more" if more > 0 else "")
