"""Splits CSV or TSV, as spreadsheets save it, into rows."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from arena.campaigns.sources.columns import HEADER_WITHIN, Row, header_of, read_rows
from arena.campaigns.sources.entries import Entry

_DECLARED = re.compile(r'"?sep=(.)"?[,;\t]*\n', re.IGNORECASE)
# It keeps a spreadsheet from reading a formula, or a number in an id such as 007.
_GUARD = re.compile(r"^'(?=[\s=+@＝＋－＠﹦﹢﹣﹫−-]|[^\s']{0,20}\d[^\s']{0,20}$)")
_DELIMITERS = "\t;,"
_UNCLOSED = "It opens a quotation mark that is not closed. Close it, or remove it."


def read_sheet(name: str, text: str) -> list[Entry]:
    declared = _DECLARED.match(text)
    lines = [f"{line}\n" for line in text[declared.end() if declared else 0 :].split("\n")]
    delimiter = declared[1] if declared else _delimiter(lines, name.lower().endswith(".tsv"))
    return read_rows(name, list(_rows(lines, delimiter)), delimiter)


def _rows(lines: list[str], delimiter: str) -> Iterator[Row]:
    """Those that are not blank, numbered as a spreadsheet shows them. With no delimiter, of one cell."""
    at = number = 0
    while at < len(lines):
        number += 1
        error, line = "", lines[at]
        reader = csv.reader(
            (lines[n] for n in range(at, len(lines))),
            delimiter=delimiter or "\0",
            strict=True,
        )
        try:
            cells = next(reader)
            at += reader.line_num
        except (csv.Error, ValueError):
            # A stray quotation mark must cost its own row at most, and not swallow those after it.
            at += 1
            cells = line.split(delimiter or "\0")
            error = _UNCLOSED if line.count('"') % 2 else ""
        if reader.line_num == 1 and delimiter and f'{delimiter} "' in line and not error:
            cells = _spaced(line, delimiter) or cells
        if any(cell.strip() for cell in cells):
            yield Row(f"Row {number}", [_GUARD.sub("", cell) for cell in cells], error)


def _spaced(line: str, delimiter: str) -> list[str]:
    """A row typed as `1, "Ice melts, slowly"`, if that is what it is."""
    if '""' in line or (line.startswith('"') and line.count('"') == 2):
        return []
    try:
        return next(csv.reader([line], delimiter=delimiter, strict=True, skipinitialspace=True))
    except csv.Error:
        return []


def _delimiter(lines: list[str], is_tsv: bool) -> str:
    """Empty for one column, whose commas and semicolons are then punctuation."""
    samples = {each: list(islice(_rows(lines, each), 200)) for each in _DELIMITERS}
    headed = [
        (-at, len(rows[at].cells), each)
        for each, rows in samples.items()
        if (at := header_of(rows[:HEADER_WITHIN])) is not None
    ]
    if headed:
        _, width, best = max(headed, key=lambda found: (found[1] > 1, *found[:2]))
        return best if width > 1 else ""
    for each, rows in samples.items():
        if rows and _divides(rows, each) and (each == "\t" or not is_tsv):
            return each
    return ""


def _divides(rows: list[Row], delimiter: str) -> bool:
    width, count = Counter(len(row.cells) for row in rows).most_common(1)[0]
    if width == 1 or (count <= len(rows) / 2 and not all(_is_keyed(row) for row in rows)):
        return False
    # People put a space after a comma, or digits on both sides of it. A spreadsheet does neither.
    cuts = [row for row in rows if len(row.cells) > 1]
    return delimiter == "\t" or all(_is_keyed(row) or not _is_punctuation(*row.cells[:2]) for row in cuts)


def _is_keyed(row: Row) -> bool:
    return len(row.cells) > 1 and bool(re.fullmatch(r"[A-Za-z_-]{0,5}\d{1,6}", row.cells[0].strip()))


def _is_punctuation(before: str, after: str) -> bool:
    is_number = before[-1:].isdigit() and re.match(r"\d+ ?[^\d\s.]", after)
    return bool(is_number) or (after.startswith(" ") and bool(after.strip()))
