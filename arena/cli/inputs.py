"""Reads a file or standard input: one text, or a batch as JSON lines."""

import json
import re
import sys
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import science
from arena.errors import Refusal
from arena.text import clean, clip, hypothesis_text
from config.decoding import NotText, decode

MAX_BYTES = 64 * 2**20
_FILE_NAME = re.compile(
    r"\w\.(?:txt|md|tex|jsonl?|ndjson|docx?|odt|rtf|pdf|csv|tsv|xlsx?|html?)$", re.IGNORECASE
)
_TEXT_KEYS = ("text", "hypothesis")


@dataclass(frozen=True)
class Item:
    """One input. `id` is whatever its line gave, and goes back out as it came."""

    id: Any = None
    text: str = ""
    equations: tuple[str, ...] = ()
    symbols: dict[str, str] = field(default_factory=dict)
    error: Refusal | None = None
    rewrite: str = ""
    is_row: bool = False

    def require_sound(self) -> None:
        if self.error:
            raise self.error

    def as_text(self) -> str:
        self.require_sound()
        return hypothesis_text(science.as_text(self.equations, self.symbols) if self.equations else self.text)


def is_file(word: str) -> bool:
    try:
        return word == "-" or Path(word).exists()
    except (OSError, ValueError):
        return False


def read_items(source: str) -> list[Item]:
    """The texts in a file. Words that are plainly no file's name are taken as the text itself."""
    if not is_file(source):
        if " " in source.strip() and not _FILE_NAME.search(source):
            return [Item(text=source)]
        raise Refusal(
            "There is no file named {}. Give a file, - for standard input, or text in quotes.", source
        )
    text = read_text(source)
    rows = _rows(source, text, (*_TEXT_KEYS, "equations"))
    return [replace(_item(row, where), is_row=True) for row, where in rows] or [Item(text=text)]


def read_requests(source: str) -> list[Item]:
    """Simulation requests, each as its `text`."""
    text = read_text(source)
    return [_request(row, where) for row, where in _rows(source, text, ("template",))] or [Item(text=text)]


def read_pairs(source: str) -> list[Item]:
    """Originals, as `text`, with their rewrites."""
    if rows := _rows(source, read_text(source), ("original", "rewrite")):
        return [_pair(row, where) for row, where in rows]
    raise Refusal(
        '{} holds no lines of {{"id", "original", "rewrite"}}. To compare two text files, name both.', source
    )


def _rows(source: str, text: str, keys: tuple[str, ...]) -> list[tuple[object, str]]:
    """Each JSON value with its place in the file. None if the file is plain text."""
    lines = [(number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    if not lines:
        raise Refusal("{} is empty.", "The input" if source == "-" else source)
    whole = _json(text)
    if isinstance(whole, dict) or (isinstance(whole, list) and whole and isinstance(whole[0], dict)):
        return [
            (row, f"Object {n}") for n, row in enumerate(whole if isinstance(whole, list) else [whole], 1)
        ]
    if source.lower().endswith((".jsonl", ".ndjson", ".json")) or any(
        isinstance(row := _json(line), dict) and row.keys() & keys for _, line in lines[:20]
    ):
        return [(_json(line), f"Line {number}") for number, line in lines]
    return []


def read_text(source: str) -> str:
    try:
        return decode(read_bytes(source, MAX_BYTES))
    except NotText as error:
        raise Refusal("{} cannot be read: {}.", source, error) from error


def read_bytes(source: str, most: int) -> bytes:
    try:
        if source == "-":
            data = sys.stdin.buffer.read(most + 1) if sys.stdin else b""
        else:
            with Path(source).open("rb") as file:
                data = file.read(most + 1)
    except OSError as error:
        raise Refusal("{} cannot be read: {}.", source, error.strerror) from error
    if len(data) > most:
        raise Refusal("{} is over {} MB. Split it into smaller files.", source, most // 2**20)
    return data


def is_batch(source: str) -> bool:
    """Whether a text file holds JSON lines, whatever it is called."""
    return bool(_rows(source, read_text(source), _TEXT_KEYS))


def _json(text: str) -> object:
    try:
        return json.loads(text.lstrip("\ufeff"), parse_constant=str)
    except (ValueError, RecursionError):
        return None


def _request(row: object, where: str) -> Item:
    if not isinstance(row, dict):
        return Item(error=Refusal('{} should be a JSON object with a "template" and its "params".', where))
    known = {key: row.get(key) for key in ("template", "params", "claim")}
    return Item(row.get("id"), json.dumps(known, ensure_ascii=False))


def _pair(row: object, where: str) -> Item:
    fields = row if isinstance(row, dict) else {}
    original, rewrite = fields.get("original"), fields.get("rewrite")
    if isinstance(original, str) and isinstance(rewrite, str):
        return Item(fields.get("id"), original, rewrite=rewrite)
    error = Refusal('{} should be a JSON object with strings under "original" and "rewrite".', where)
    return Item(fields.get("id"), error=error)


def _item(row: object, where: str) -> Item:
    if not isinstance(row, dict):
        return Item(
            error=Refusal('{} is not a JSON object. Write {{"id": "a1", "text": "…"}} on one line.', where)
        )
    id_ = row.get("id")
    equations, symbols = row.get("equations"), row.get("symbols") or {}
    if equations:
        equations = [equations] if isinstance(equations, str) else equations
        if not (isinstance(equations, list) and all(isinstance(equation, str) for equation in equations)):
            return Item(id_, error=Refusal('{}: "equations" should be a list of strings.', where))
        if not (
            isinstance(symbols, dict) and all(isinstance(v, str | int | float) for v in symbols.values())
        ):
            return Item(id_, error=Refusal('{}: "symbols" should give each name a unit or a value.', where))
        symbols = {clean(name): clean(str(value)) for name, value in symbols.items()}
        equations = [clean(equation) for equation in equations]
    text = next((row[key] for key in _TEXT_KEYS if isinstance(row.get(key), str)), None)
    if text is None and not equations:
        keys = clip(", ".join(row), 80) or "nothing"
        return Item(
            id_, error=Refusal('{} needs a string under "text", or "equations". It has {}.', where, keys)
        )
    if text and equations:
        return Item(id_, f"{text}\n\n{science.as_text(equations, symbols)}")
    return Item(id_, equations=tuple(equations), symbols=symbols) if equations else Item(id_, text or "")
