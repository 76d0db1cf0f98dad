"""Keeps someone's text from acting as anything else, on a page or in a spreadsheet."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable

from arena.text import clean

BOM = "\ufeff"
"""Without it, Excel reads a CSV file in the system's legacy encoding."""
MAX_CELL = 32_767
"""Excel's limit, in UTF-16 units."""

_STARTS = "=+-@＝＋－＠﹦﹢﹣﹫−"
# Where the list separator is a semicolon, Excel ignores our quotes and starts a cell at each of these.
_INNER_START = re.compile(rf'([;\t\n])(?="*[{re.escape(_STARTS)}])')
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}+"
_CONVERTED = re.compile(
    rf"(?=.*\d)(?:[-+\d\s.,:/%$€£()e]|[ap]m|{_MONTH})+|true|false|#[a-z/0]+[!?]?", re.IGNORECASE
)
"""What a spreadsheet would turn into a number, a date, a truth value or an error: 007, 1-2, 1E5, SEPT2."""
_LONGEST_CONVERTED = 60


def printable(text: str) -> str:
    """As `clean`, but the spaces at its ends stay."""
    return clean(f"|{text}|")[1:-1]


def cell(value: object) -> object:
    """Numbers stay numbers, even negative ones, and text stays text."""
    if not isinstance(value, str):
        return value
    text = _INNER_START.sub(r"\1 ", printable(value))
    first = next((char for char in text if not char.isspace() and unicodedata.category(char) != "Cf"), " ")
    is_converted = len(text) <= _LONGEST_CONVERTED and _CONVERTED.fullmatch(text.strip())
    if first in _STARTS or text.startswith(("\t", "\n")) or is_converted:
        text = f"'{text}"
    units = text.encode("utf-16-le")
    if len(units) > 2 * MAX_CELL:
        return units[: 2 * (MAX_CELL - 1)].decode("utf-16-le", "ignore") + "…"
    return text


def csv_lines(rows: Iterable[Iterable[object]]) -> str:
    lines = io.StringIO()
    csv.writer(lines, quoting=csv.QUOTE_NONNUMERIC).writerows(map(cell, row) for row in rows)
    return lines.getvalue()
