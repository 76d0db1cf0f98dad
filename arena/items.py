"""One input, and how JSON gives a batch of them."""

import json
from dataclasses import dataclass, field
from typing import Any

import science
from arena.errors import Refusal
from arena.text import clean, clip, hypothesis_text

TEXT_KEYS = ("text", "hypothesis")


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


def json_rows(source: str, text: str, keys: tuple[str, ...]) -> list[tuple[object, str]]:
    """Each JSON value with its place in the file. None if the file is plain text."""
    lines = [(number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    if not lines:
        raise Refusal("{} is empty.", "The input" if source == "-" else source)
    whole = json_value(text)
    if isinstance(whole, dict) or (isinstance(whole, list) and whole and isinstance(whole[0], dict)):
        return [
            (row, f"Object {n}") for n, row in enumerate(whole if isinstance(whole, list) else [whole], 1)
        ]
    if source.lower().endswith((".jsonl", ".ndjson", ".json")) or any(
        isinstance(row := json_value(line), dict) and row.keys() & keys for _, line in lines[:20]
    ):
        return [(json_value(line), f"Line {number}") for number, line in lines]
    return []


def item_of(row: object, where: str) -> Item:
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
    text = next((row[key] for key in TEXT_KEYS if isinstance(row.get(key), str)), None)
    if text is None and not equations:
        keys = clip(", ".join(row), 80) or "nothing"
        return Item(
            id_, error=Refusal('{} needs a string under "text", or "equations". It has {}.', where, keys)
        )
    if text and equations:
        return Item(id_, f"{text}\n\n{science.as_text(equations, symbols)}")
    return Item(id_, equations=tuple(equations), symbols=symbols) if equations else Item(id_, text or "")


def json_value(text: str) -> object:
    try:
        return json.loads(text.lstrip("\ufeff"), parse_constant=str)
    except (ValueError, RecursionError):
        return None
