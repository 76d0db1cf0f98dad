"""Finds the hypotheses in the rows of a sheet or a table."""

import re
from typing import NamedTuple

from arena.campaigns.sources.entries import LABEL_NAMES, TEXT_NAMES, Entry, entry, position
from arena.errors import Refusal
from arena.text import clean, clip

HEADER_WITHIN = 10
"""Rows, for a title and notes may stand above it."""

_FORMULA_ERROR = re.compile(r"#(?:NAME\?|REF!|VALUE!|N/A|DIV/0!|ERROR!)")
_ID = re.compile(r"[\w.#-]{0,20}\d[a-z.]?")


class Row(NamedTuple):
    where: str
    cells: list[str]
    error: str = ""


def header_of(rows: list[Row]) -> int | None:
    """The first row that names a column of hypotheses. A title such as "Ideas" gives way to one below it."""
    found = []
    for at, row in enumerate(rows[:HEADER_WITHIN]):
        if position(row.cells, TEXT_NAMES) is not None and not any(map(_is_data, row.cells)):
            found.append(at)
        elif (
            len(_filled(row)) > 2 and any(map(_is_data, row.cells[1:])) and any(map(_ID.fullmatch, row.cells))
        ):
            break
    return next((at for at in found if len(_filled(rows[at])) > 1), found[0] if found else None)


def read_rows(name: str, rows: list[Row], delimiter: str = "", has_header: bool = False) -> list[Entry]:
    at = header_of(rows)
    if at is None and rows and (has_header or _looks_like_header(rows)):
        at = 0
    names = [] if at is None else [clean(cell).lower() for cell in rows[at].cells]
    above, body = ([], rows) if at is None else (rows[:at], rows[at + 1 :])
    body = [row for row in body if [clean(cell).lower() for cell in row.cells] != names]
    if not body:
        return []
    column = _text_column(name, names, body)
    label = position(names, LABEL_NAMES)
    if label is None and column and all(_ID.fullmatch(row.cells[0].strip()) for row in body):
        label = 0
    stray = "It stands above the header. Move it below, or delete it."
    return [
        *(entry(None, " ".join(row.cells), row.where, error=stray) for row in above if _is_statement(row)),
        *(_entry(row, names, column, label, delimiter) for row in body),
    ]


def _text_column(name: str, names: list[str], body: list[Row]) -> int:
    if (named := position(names, TEXT_NAMES)) is not None:
        return named
    sizes: dict[int, int] = {}
    for row in body:
        for at, cell in enumerate(row.cells):
            sizes[at] = sizes.get(at, 0) + len(cell.split())
    first, *others = sorted(sizes, key=lambda at: -sizes[at])
    if (
        names
        and others
        and (sizes[others[0]] > max(sizes[first] * 0.7, 3 * len(body)) or sizes[first] <= len(body))
    ):
        raise Refusal(
            "{} has the columns {}. Name the one that holds the hypotheses “Hypothesis”.",
            name,
            clip(", ".join(filter(None, names)), 120),
        )
    return first


def _entry(row: Row, names: list[str], column: int, label: int | None, delimiter: str) -> Entry:
    cells, error = list(row.cells), row.error
    if names and any(cell.strip() for cell in cells[len(names) :]):
        if column == len(names) - 1 and delimiter:
            cells[column:] = [delimiter.join(cells[column:]).rstrip(f"{delimiter}\n")]
        elif not error:
            error = (
                f"It has more cells than the header. Put quotes around text that holds “{delimiter or '|'}”."
            )
    text = cells[column] if column < len(cells) else ""
    if _FORMULA_ERROR.fullmatch(text.strip()):
        error = "The spreadsheet took its text for a formula. Type an apostrophe before the text."
    fields: dict[str, object] = {
        names[at] if at < len(names) and names[at] else f"column {at + 1}": clean(cell)
        for at, cell in enumerate(cells)
        if at not in (column, label) and (cell.strip() or (at < len(names) and names[at]))
    }
    return entry(
        cells[label] if label is not None and label < len(cells) else None, text, row.where, fields, error
    )


def _filled(row: Row) -> list[str]:
    return [cell for cell in row.cells if cell.strip()]


def _is_data(cell: str) -> bool:
    return len(cell.split()) > 5 and not cell.rstrip().endswith(("?", ")"))


def _is_statement(row: Row) -> bool:
    return any(_is_data(cell) and re.search(r"\d.*\.$|=", cell.strip()[-300:]) for cell in row.cells)


def _looks_like_header(rows: list[Row]) -> bool:
    cells = _filled(rows[0])
    most = 3 if len(cells) > 1 else 2
    return len(rows) > 1 and all(
        len(cell.split()) <= most and not re.search(r"[\d=]", cell) for cell in cells
    )
