"""Reads the "at least" or "about" that goes with a number."""

import re
from functools import cache
from typing import NamedTuple

from humanizer.tables import table
from humanizer.validators.facts.units import TIME
from humanizer.validators.facts.words import listed, meanings, stem
from science.tables import any_of

_REACH = 70
_ONLY_A_PREPOSITION = re.compile(
    r"(?i)\b(?:(?:talk|think|thought|concern|question|information|data|know|learn|brought|bring|worr|stor|report"
    r"|ask)\w{0,5} about|(?:ma[dk]e|add|sum|set|sign|went|go|mov|pick|lead|led|scal)\w{0,4} up to"
    r"|(?:averag|took|tak|hand|spread|distribut|summ|integrat|advantage|improvement)\w{0,4} over) $"
)


class Comparator(NamedTuple):
    meaning: str
    also: frozenset[str]
    """What else it may mean, or what stands a few words away. The empty string is no comparator."""
    start: int
    end: int


def read_comparator(text: str, floor: int, start: int, end: int, unit: str) -> Comparator:
    """For the number from `start` to `end`. What lies before `floor` belongs to another number."""
    data = table("facts_numbers")
    window = max(floor, start - _REACH)
    if match := _before().search(text, window, start):
        wording = " ".join(match["wording"].lower().split())
        meaning = meanings("numbers", "before")[wording]
        also = set(data["doubtful"].get(wording, ()))
        if _ONLY_A_PREPOSITION.search(text, window, start) or (
            wording in ("over", "under") and _says_when(text, match.start(), end, unit, wording)
        ):
            also.add("")
        if match["edge"] and meaning == "less than":
            also.add("nearly")
        if match["not"] and meaning in data["opposite"]:
            return Comparator(data["opposite"][meaning], frozenset(), match.start(), end)
        return Comparator(meaning, frozenset(also), match.start("wording"), end)
    if text.startswith("+", end) and not text[end + 1 : end + 2].strip(" ,.)"):
        return Comparator("at least", frozenset({"more than"}), start, end + 1)
    if match := _after().match(text, end):
        meaning = meanings("numbers", "after")[match["wording"].lower()]
        return Comparator(meaning, frozenset([""] if match["noun"] else []), start, match.end())
    near = _distant().search(text, window, start)
    return Comparator(
        "", frozenset([meanings("numbers", "before")[near[1].lower()]] if near else []), start, end
    )


def _says_when(text: str, start: int, end: int, unit: str, wording: str) -> bool:
    following = re.findall("[a-z]+", text[end : end + 30])[:2]
    previous = text[max(0, start - 12) : start].split()[-1:]
    if wording == "under":
        return bool({"conditions", "scenarios", "regimes", "assumptions", "settings"}.intersection(following))
    if listed("numbers", "lasting").intersection(previous) or {"old", "ago"}.intersection(following):
        return False
    return unit in TIME or any(stem(word) in map(stem, listed("numbers", "stretches")) for word in following)


@cache
def _before() -> re.Pattern[str]:
    wordings = any_of(meanings("numbers", "before")).replace(r"\ ", r"\s")
    return re.compile(
        r"(?P<not>(?:\b(?:no|not|never|cannot|without)|n't) "
        r"(?:(?:be|to|go|fall|drop|rise|take|last|ever) ){0,2})?"
        r"(?P<edge>\b(?:just|slightly|a little) )?"
        rf"(?P<wording>(?:(?<![\w-])|(?=\W))(?<![<>=-]){wordings})(?:(?<=\W)|(?=\W))"
        r"[ -]?(?:an? |the age of |age )?$",
        re.IGNORECASE | re.ASCII,
    )


@cache
def _after() -> re.Pattern[str]:
    wordings = any_of(meanings("numbers", "after"))
    return re.compile(
        rf"(?: of age| old|(?P<noun> [a-z]{{2,20}}(?= or )))? "
        rf"(?P<wording>{wordings})\b(?! than| ?[0-9$]| of)",
        re.IGNORECASE | re.ASCII,
    )


@cache
def _distant() -> re.Pattern[str]:
    """As in "a maximum daily dose of 5 mg"."""
    wordings = any_of(meanings("numbers", "before").keys() - {"some", "c.", "about", "over", "within"})
    return re.compile(rf"\b({wordings})(?: [a-z-]{{1,20}}){{1,5}} $", re.IGNORECASE | re.ASCII)
