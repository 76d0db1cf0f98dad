"""One model for every format: the prose that may be edited, with islands for what may not."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple, Protocol

from humanizer.prose.spans import Kind

ISLAND = "\ufffc"
"""Stands in a block's text for each island."""

MAX_BYTES = 50 * 2**20
"""Of a file."""
MAX_UNPACKED_BYTES = 200 * 2**20
MAX_PROSE = 2_000_000
"""Characters, which is about 700 pages."""


class Role(StrEnum):
    BODY = "body"
    LIST = "list"
    TABLE = "table"
    CAPTION = "caption"
    NOTE = "note"


class Island(NamedTuple):
    """Something inside a paragraph that stays exactly as and where it is: math, a citation, a styled word."""

    kind: Kind
    reading: str
    """What a reader sees there, for the model's understanding and for the checks. Never empty."""


@dataclass(frozen=True)
class Block:
    """A paragraph of prose. Headings, code, quotations and front matter are no blocks."""

    text: str
    """As a reader sees it: on one line, with nothing escaped, and with no space at either end."""
    islands: tuple[Island, ...] = ()
    role: Role = Role.BODY
    section: tuple[str, ...] = ()
    """The headings that it stands under, outermost first."""


class Edit(NamedTuple):
    """Replaces a stretch of a block's text. Neither side holds an island, a line break or a control code."""

    start: int
    end: int
    new: str


class Document(Protocol):
    @property
    def blocks(self) -> Sequence[Block]: ...

    @property
    def notes(self) -> Sequence[str]:
        """What the writer should know was left out, such as an included file that is missing."""

    def write(self, edits: Mapping[int, Sequence[Edit]], untracked: Collection[int] = ()) -> bytes:
        """The file with the edits, which are given by block, in order and without overlaps.

        A format that can track changes tracks all but those of the `untracked` blocks.
        """
