"""Labelled hypotheses, and the order in which they are taken."""

import random
from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from arena.campaigns.sources import Entry
from arena.errors import Refusal
from arena.text import clip, hypothesis_text

_TRUTH = dict.fromkeys(("true", "yes", "y", "1", "1.0"), True)
_TRUTH |= dict.fromkeys(("false", "no", "n", "0", "0.0"), False)
_WORDS = {"flawed": True, "unsound": True, "invalid": True, "sound": False, "valid": False}
# A `label` of true or 1 could mean either, so that column takes only words.
_IS_FLAWED = {
    "flawed": _TRUTH | _WORDS,
    "sound": {word: not truth for word, truth in _TRUTH.items()} | _WORDS,
    "label": _WORDS,
}
_HOW = "Give `flawed` or `sound` as true or false, or `label` as flawed or sound."


class Case(NamedTuple):
    id: str
    text: str
    flawed: bool


def case_from(entry: Entry) -> Case:
    """Raises a refusal that says where the entry is and what it lacks."""
    try:
        if entry.error:
            raise Refusal("{}", entry.error)
        return Case(entry.label or entry.where, hypothesis_text(entry.text), _flawed(entry.fields))
    except Refusal as error:
        raise Refusal("{}: " + error.template, entry.where, *error.values) from None


def _flawed(fields: dict[str, object]) -> bool:
    given = {name: word for name in _IS_FLAWED if (word := _word(fields.get(name)))}
    # Beside a column that says it, `label` may well be a name.
    if len(given) > 1 and given.get("label") not in _WORDS:
        given.pop("label", None)
    for name, word in given.items():
        if word not in _IS_FLAWED[name]:
            raise Refusal("Its `{}` is “{}”. " + _HOW, name, clip(word, 40))
    said = {_IS_FLAWED[name][word] for name, word in given.items()}
    if len(said) != 1:
        raise Refusal(("Its labels contradict each other. " if said else "It has no label. ") + _HOW)
    return said.pop()


def _word(value: object) -> str:
    return "" if value is None else str(value).strip().lower()


def sample(cases: Sequence[Case], limit: int | None, seed: int) -> list[Case]:
    """Shuffled, so that a run that ends early still has a fair sample.

    With a limit, flawed and sound cases take turns for as long as both last.
    """
    shuffled = random.Random(seed).sample(cases, len(cases))
    if limit is None:
        return shuffled
    pairs = zip_longest(*([case for case in shuffled if case.flawed is flawed] for flawed in (True, False)))
    return [case for pair in pairs for case in pair if case][:limit]
