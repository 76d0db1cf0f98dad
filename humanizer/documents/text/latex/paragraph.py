"""Collects the pieces of one LaTeX paragraph."""

from humanizer.documents.model import Island
from humanizer.documents.text.latex import names
from humanizer.documents.text.latex.characters import meaning
from humanizer.documents.text.latex.syntax import Syntax
from humanizer.documents.text.passages import Piece, island, literal
from humanizer.prose.spans import Kind


class Paragraph:
    def __init__(self, syntax: Syntax) -> None:
        self._syntax, self._text = syntax, syntax.text
        self.pieces: list[Piece] = []
        self._is_prose = True
        self._invisible: set[int] = set()

    def prose(self) -> list[Piece]:
        """Without a label at its end."""
        while self.pieces and (not self.pieces[-1].text.strip() or self.pieces[-1].end in self._invisible):
            self.pieces.pop()
        return self.pieces if self._is_prose else []

    def add(self, at: int, start: int) -> None:
        """A token that stands alone, from `start` on."""
        kind, _, end, _ = self._syntax.tokens[at]
        written = self._text[start:end]
        if kind in ("space", "tie"):
            self._add_space(start, end)
        elif kind == "comment":
            self._add_hidden(start, end)
        elif kind in ("&", "#", "^", "_"):
            # Text never holds these bare, so this is math or a table in a form that is not known here.
            self._is_prose = False
        elif kind in ("letter", "``", "''") or written in ("--", "---", "`"):
            if len(char := meaning(written)) == 1:
                self.pieces.append(Piece(start, end, char))
            else:
                self.add_island(start, end, Kind.TERM, char)
        else:
            self.pieces += literal(self._text, start, end)

    def add_group(self, at: int, following: int) -> None:
        start, end = self._syntax.tokens[at].start, self._syntax.tokens[following - 1].end
        if following == at + 2:
            self._add_hidden(start, end)
        else:
            self.add_island(start, end, Kind.TERM, self._syntax.words(at, following))

    def add_command(self, at: int, following: int, end: int) -> None:
        _, start, _, name = self._syntax.tokens[at]
        body = self._syntax.definitions.expansion(name)
        if name in ("-", "/", "@") and following == at + 1:
            self._add_hidden(start, end)
        elif names.INVISIBLE.fullmatch(name):
            if self.pieces:
                self._invisible.add(end)
                self.add_island(start, end, Kind.CITE if name.endswith("label") else Kind.CODE)
        elif name in names.LINKING:
            self.add_island(start, end, Kind.LINK)
        elif names.CITING.fullmatch(name) or "ref{" in body:
            self.add_island(start, end, Kind.CITE)
        elif name == "ensuremath" or "\\ensuremath" in body:
            self.add_island(start, end, Kind.MATH)
        elif name in names.CODE:
            self.add_island(start, end, Kind.CODE)
        else:
            self.add_island(start, end, Kind.TERM, self._syntax.words(at, following))

    def add_island(self, start: int, end: int, kind: Kind, reading: str = "") -> None:
        piece = island(start, end, kind, reading or self._text[start:end].removesuffix("{}"))
        if self.pieces and self._text[self.pieces[-1].start : start] == "~" and piece.island:
            piece = Piece(self.pieces.pop().start, end, piece.text, Island(kind, " " + piece.island.reading))
        self.pieces.append(piece)

    def _add_space(self, start: int, end: int) -> None:
        if not self.pieces:
            return
        last = self.pieces[-1]
        if last.island and self._text[start] == "~":
            self.pieces[-1] = last._replace(
                end=end, island=Island(last.island.kind, last.island.reading + " ")
            )
        elif last.text == " ":
            self.pieces[-1] = last._replace(end=end)
        else:
            self.pieces.append(Piece(start, end, " "))

    def _add_hidden(self, start: int, end: int) -> None:
        if self.pieces:
            self.pieces.append(Piece(start, end, ""))
