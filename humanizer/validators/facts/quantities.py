"""Finds every number in a text, with its sign, unit and comparator."""

import re
from dataclasses import dataclass, field
from fractions import Fraction

from humanizer.tables import table
from humanizer.validators.facts.comparators import read_comparator
from humanizer.validators.facts.marks import Mark
from humanizer.validators.facts.numerals import Numeral, read_numeral
from humanizer.validators.facts.units import TIME, read_unit, symbol_of
from humanizer.validators.facts.words import is_function, listed, stem

Reading = tuple[Fraction | str, str]
"""A value and its unit."""

_SIGN = re.compile(r"(?:(?<![\w%°)\]\0–-])[-–]|\b(?<!or )(?i:minus|negative) )$")
_BELOW_ZERO = re.compile(r" below zero\b")
_PLUS_MINUS = re.compile(r"(?:±|\+/?-|plus or minus) ?$")
_CURRENCY = re.compile(
    r"(?:(?<![A-Za-z])(?:(?P<code>[A-Z]{3}) ?|(?P<land>[A-Z]{1,2})?(?P<sign>[$€£¥₹]) ?))-?$"
)
_SHORT_SCALE = re.compile(r" ?(mn|[kKmMbBT])\b")
_OF_A_UNIT = re.compile(r"(?: of)? an?(?= )")
_NEXT_WORD = re.compile(r"[ -]([^\W\d_]+)")
_PREVIOUS_WORD = re.compile(r"([^\W\d_]+)[ -]$")
_LABEL = re.compile(r"(?<![\w.])([^\W\d_][²2]?|[A-Z]{2,4}) ?(?:[=<>≤≥≈]=?) ?$")
_COMPARES = re.compile(r" (?:as|more|less|the|that|its|their|(?!after|over|per)[a-z]+er)\b")
_OLD = re.compile(r"[ -]old\b| of age\b")
_PART_OF_A_WHOLE = re.compile(
    r"(?i)\b(?:first|second|latter|last|other|upper|lower|top|bottom|each|\w+ern)[ -]$"
)
_RANKS = re.compile(r"[ -](?:(?:to|from)[ -])?(?P<word>most|least|best|worst|last|[a-z]{2,20}est)\b")
_DISCOURSE = re.compile(r"(?:^|[.;:!?\n] ?|\b(?:and|but) )$")


@dataclass(eq=False)
class Quantity(Mark):
    value: Fraction | str = ""
    unit: str = ""
    per: frozenset[str] = frozenset()
    others: set[Reading] = field(default_factory=set)
    """What else it may mean, such as the unit of the number after it."""
    comparator: str = ""
    other_comparators: frozenset[str] = frozenset()
    numeral: Numeral | None = None
    noun: str = ""
    """The stem of the word after it."""
    label: str = ""
    """The p of "p < 0.05"."""
    needed: bool = True
    """False for a word that is often no number at all, such as "one" or "both"."""

    @property
    def reading(self) -> Reading:
        return self.value, self.unit

    @property
    def is_year(self) -> bool:
        return isinstance(self.value, Fraction) and 1500 <= self.value <= 2100 and not self.unit


def read_quantity(text: str, start: int, floor: int) -> Quantity | None:
    """The quantity whose numeral begins at `start`. The one before it ended at `floor`."""
    if not (numeral := read_numeral(text, start)):
        return None
    found = Quantity(start, numeral.end, "", value=numeral.value, numeral=numeral)
    if not numeral.ordinal:
        _read_unit(text, found, numeral, floor)
    before = (max(floor, found.start - 16), found.start)
    if error := _PLUS_MINUS.search(text, *before):
        found.start, found.role, found.comparator = error.start(), "error", "±"
    elif not numeral.ordinal and (sign := _sign(text, floor, found.start, start, numeral)) is not None:
        found.start, found.value = sign, -Fraction(found.value)
        found.others = {(-Fraction(value), unit) for value, unit in found.others}
    elif below := _BELOW_ZERO.match(text, found.end):
        found.end, found.value = below.end(), -Fraction(found.value)
        found.others = {(-Fraction(value), unit) for value, unit in found.others}
    previous = _PREVIOUS_WORD.search(text, max(0, found.start - 20), found.start)
    _read_surroundings(text, found, previous[1].lower() if previous else "")
    if label := _LABEL.search(text, max(floor, found.start - 10), found.start):
        found.label = label[1].lower().replace("²", "2")
    if not found.comparator:
        bounded = read_comparator(text, floor, found.start, found.end, found.unit)
        found.comparator, found.other_comparators, found.start, found.end = bounded
    found.needed = _is_needed(text, found, numeral, start, previous[1].lower() if previous else "")
    return found


def _sign(text: str, floor: int, start: int, digits: int, numeral: Numeral) -> int | None:
    """Where a negative quantity begins."""
    if start < digits and text[digits - 1] == "-":
        return start
    sign = _SIGN.search(text, max(floor, start - 10), start)
    return sign.start() if sign and not (numeral.spelled and len(sign[0]) == 1) else None


def _read_unit(text: str, found: Quantity, numeral: Numeral, floor: int) -> None:
    value, currency = numeral.value, ""
    if money := _CURRENCY.search(text, max(floor, found.start - 6), found.start):
        currency = money["sign"] or symbol_of(money["code"]) or ""
        if currency in listed("units", "currencies"):
            found.start = money.start()
            currency = (money["land"] or "").replace("US", "") + currency
        else:
            currency = ""
    if (short := _SHORT_SCALE.match(text, found.end)) and not numeral.spelled:
        scale = table("facts_numbers")["short_scales"][short[1]]
        if currency or short[0] == "k":
            value, found.end = value * scale, short.end()
            found.numeral = numeral._replace(scale=scale)
        elif short[0] == short[1]:
            found.others.add((value * scale, ""))
    if value % 10 == 0 and text.startswith("'s", found.end):
        found.unit, found.end = "s", found.end + 2
        return
    link = _OF_A_UNIT.match(text, found.end) if numeral.fraction else None
    unit = read_unit(text, link.end() if link else found.end)
    if currency and unit.symbol in TIME:
        found.unit = currency
    elif unit.symbol or not link:
        found.unit, found.per, found.end = currency or unit.symbol, unit.per, unit.end
    if numeral.fraction and not found.unit:
        found.others.add((value, ""))
        value, found.unit = value * 100, "%"
    found.value = value
    found.others |= {(value, unit) for unit in table("facts_units")["also"].get(found.unit, ())}


def _read_surroundings(text: str, found: Quantity, previous: str) -> None:
    following = _NEXT_WORD.match(text, found.end)
    if following and not is_function(following[1].lower()):
        found.noun = stem(following[1])
    value = Fraction(found.value)
    recent = re.findall("[a-z]+", text[max(0, found.start - 30) : found.start].lower())
    is_age = _OLD.match(text, found.end) or listed("numbers", "ages").intersection(recent)
    counts_occasions = text.endswith("times", 0, found.end) and not _COMPARES.match(text, found.end)
    if (found.unit == "yr" and is_age) or (found.unit == "×" and counts_occasions):
        found.others.add((value, ""))
    elif not found.unit and text.startswith("-time", found.end):
        found.others.add((value, "×"))
    elif found.unit == "s" and value % 10 == 0 and 1900 <= value < 2100:
        found.others.add((value % 100, "s"))
    elif not found.unit:
        # "Day 3" may become "3 days", and "a factor of 3" may become "threefold".
        if (unit := symbol_of(previous)) in TIME:
            found.others.add((value, unit or ""))
        if recent[-2:] == ["factor", "of"]:
            found.unit = "×"
    if previous in ("from", "to", "by", "between") and not found.role:
        found.role = "from" if previous == "between" else previous


def _is_needed(text: str, found: Quantity, numeral: Numeral, start: int, previous: str) -> bool:
    if not numeral.spelled:
        return True
    before = (max(0, start - 14), start)
    if numeral.ordinal:
        rank = _RANKS.match(text, numeral.end)
        if rank and numeral.value > 1 and rank["word"] not in listed("numbers", "not_superlatives"):
            return True
        announces = _DISCOURSE.search(text, *before) and text.startswith(",", numeral.end)
        return not (numeral.value <= 2 or announces or found.noun in ("part", "world"))
    if numeral.fraction:
        return not _PART_OF_A_WHOLE.search(text, *before) and found.noun not in ("lif", "liv", "tim")
    if numeral.value == 1:
        is_bounded = found.comparator not in ("", "about") and "" not in found.other_comparators
        is_label = previous in listed("numbers", "labels")
        is_measure = found.unit not in ("", "point", "×", "d", "b")
        if found.noun in map(stem, listed("numbers", "idiomatic")):
            found.other_comparators |= {""}
            return False
        return is_bounded or is_measure or is_label or (previous in ("only", "exactly") and bool(found.noun))
    return bool(found.unit) or not (
        numeral.value == 0 or (numeral.value == 2 and previous in ("the", "these"))
    )
