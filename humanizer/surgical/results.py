"""What the surgical editor hands back. Offsets count characters of the original text."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Edit:
    """`old`, found at `start:end`, became `new`."""

    start: int
    end: int
    old: str
    new: str
    reason: str


@dataclass(frozen=True)
class Note:
    """Wording that only its author can change safely."""

    start: int
    end: int
    text: str
    advice: str


@dataclass(frozen=True)
class Revision:
    """The edited text. Edits are in order and do not overlap; notes are in order."""

    text: str
    edits: tuple[Edit, ...]
    notes: tuple[Note, ...]
