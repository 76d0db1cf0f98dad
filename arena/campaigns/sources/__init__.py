"""Reads a list of hypotheses from a file."""

import re
from pathlib import PurePath

from arena.campaigns.sources.entries import Entry
from arena.campaigns.sources.outlines import read_outline
from arena.campaigns.sources.records import read_records
from arena.campaigns.sources.sheets import read_sheet
from arena.errors import Refusal
from config.decoding import NotText, decode

__all__ = ["SUFFIXES", "Entry", "read_list"]

SUFFIXES = (".csv", ".tsv", ".jsonl", ".ndjson", ".json", ".md", ".markdown")
_FENCED = re.compile(r"```\w*\n((?:(?!```).*\n)*)```\s*")
_TABBED = re.compile(r"[^\t\n]{1,40}(?:\t[^\t\n]{0,40})+\n")
"""The heading of what Excel saves as Unicode text."""
_WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods", ".numbers")


def read_list(name: str, content: bytes) -> list[Entry]:
    """Raises a refusal if the file as a whole cannot be read."""
    suffix = PurePath(name).suffix.lower()
    if suffix in _WORKBOOKS:
        raise Refusal("{} is a workbook. Save its sheet as CSV, and give that file.", name)
    try:
        text = decode(content)
    except NotText as error:
        raise Refusal("{} cannot be read: {}. A list may be Markdown, CSV or JSONL.", name, error) from error
    if text.startswith("{\\rtf"):
        raise Refusal("{} is rich text. Save it as plain text, and give that file.", name)
    # Text pasted from a page or a chat brings spaces that do not break, and a fence around it all.
    text = text.replace("\xa0", " ")
    if fenced := _FENCED.fullmatch(text):
        text = f"\n{fenced[1]}"
    if not text.strip():
        entries = []
    elif suffix in (".csv", ".tsv") or (suffix == ".txt" and _TABBED.match(text)):
        entries = read_sheet(name, text)
    else:
        entries = read_records(name, text) or read_outline(name, text)
    if not entries:
        raise Refusal("{} holds no hypotheses. Give one in each row, bullet or paragraph.", name)
    return entries
