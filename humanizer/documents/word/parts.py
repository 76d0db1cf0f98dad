"""Finds the parts of a document by their relationships, since their names are not fixed."""

import posixpath
from collections.abc import Mapping
from typing import NamedTuple
from urllib.parse import unquote

from humanizer.documents.word.markup import parsed
from humanizer.options import BadInput


class Parts(NamedTuple):
    """Paths in the archive."""

    main: str
    styles: str | None
    notes: tuple[str, ...]


def parts_of(files: Mapping[str, bytes]) -> Parts:
    main = _related(files, "").get("officeDocument")
    if main is None:
        raise BadInput("It is damaged or no Word document: it has no main text. Save it again as .docx.")
    related = _related(files, main)
    notes = dict.fromkeys(related[kind] for kind in ("footnotes", "endnotes") if kind in related)
    return Parts(main, related.get("styles"), tuple(path for path in notes if path != main))


def _related(files: Mapping[str, bytes], source: str) -> dict[str, str]:
    """The path of each part that `source` refers to, by the last word of the relationship's type."""
    paths = {_plain(path): path for path in files}
    folder, file = posixpath.split(_plain(source))
    listing = paths.get(posixpath.join(folder, "_rels", f"{file}.rels"))
    related: dict[str, str] = {}
    for relationship in parsed(files[listing]).iterchildren("{*}Relationship") if listing else ():
        target = posixpath.normpath(posixpath.join("/", folder, _plain(relationship.get("Target", ""))))
        if relationship.get("TargetMode") != "External" and (path := paths.get(target.lstrip("/"))):
            related.setdefault(relationship.get("Type", "").rpartition("/")[2], path)
    return related


def _plain(path: str) -> str:
    return unquote(path).replace("\\", "/").lower()
