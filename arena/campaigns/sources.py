"""Reads a list of hypotheses from a file."""

from typing import NamedTuple

SUFFIXES = (".csv", ".tsv", ".jsonl", ".ndjson", ".json", ".md", ".markdown")


class Entry(NamedTuple):
    label: str | None
    text: str
    where: str
    """Such as "Row 7"."""
    fields: dict[str, object]
    """Its other columns or keys, by their names in lower case."""
    error: str = ""
    """Why it cannot be used."""


def read_list(name: str, content: bytes) -> list[Entry]:
    """Raises a refusal if the file as a whole cannot be read."""
    raise NotImplementedError
