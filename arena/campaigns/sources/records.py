"""Hypotheses as JSON lines or a JSON array."""

import json

from arena.campaigns.sources.entries import TEXT_NAMES, Entry, entry, position
from arena.errors import Refusal
from arena.items import TEXT_KEYS, item_of, json_rows, json_value


def read_records(name: str, text: str) -> list[Entry]:
    """Empty if the file is not JSON."""
    whole = json_value(text)
    if isinstance(whole, dict):
        whole = _unwrapped(whole)
    if isinstance(whole, list):
        if not whole:
            raise Refusal("{} holds an empty list. Put the hypotheses in it.", name)
        return [_entry(row, f"Object {number}") for number, row in enumerate(whole, 1)]
    rows = json_rows(name, text, (*TEXT_KEYS, "equations"))
    if rows and text.lstrip().startswith(("[", "{\n")):
        rows = _spread(name, text)
    return [_entry(row, where) for row, where in rows]


def _spread(name: str, text: str) -> list[tuple[object, str]]:
    """Values that run over several lines. After a mistake there is no telling where the next begins."""
    decoder, rows, at = json.JSONDecoder(parse_constant=str), list[tuple[object, str]](), 0
    while True:
        while at < len(text) and text[at].isspace():
            at += 1
        if at == len(text):
            return rows
        try:
            row, at = decoder.raw_decode(text, at)
        except (ValueError, RecursionError) as error:
            raise Refusal("{} is not valid JSON: {}. Correct it there.", name, error) from error
        rows.append((row, f"Object {len(rows) + 1}"))


def _unwrapped(whole: dict[str, object]) -> object:
    """The list in `{"hypotheses": […]}`."""
    lists = [value for key, value in whole.items() if isinstance(value, list) and key.lower() != "equations"]
    named = position(list(whole), TEXT_NAMES)
    if named is not None and isinstance(value := list(whole.values())[named], list):
        return value
    is_wrapper = len(lists) == 1 and "equations" not in whole and not whole.keys() & TEXT_KEYS
    return lists[0] if is_wrapper and all(isinstance(row, dict) for row in lists[0]) else [whole]


def _entry(row: object, where: str) -> Entry:
    if isinstance(row, str):
        return entry(None, row, where)
    fields = {key.strip().lower(): value for key, value in row.items()} if isinstance(row, dict) else {}
    worded = [key for key, value in fields.items() if isinstance(value, str)]
    if (at := position(worded, TEXT_NAMES)) is not None:
        fields["text"] = fields.pop(worded[at])
    item = item_of(fields if isinstance(row, dict) else row, "It")
    others = {key: value for key, value in fields.items() if key not in ("id", "text")}
    try:
        return entry(item.id, item.as_text() if item.error or item.equations else item.text, where, others)
    except Refusal as refusal:
        return entry(item.id, item.text, where, others, str(refusal).removeprefix("It: "))
