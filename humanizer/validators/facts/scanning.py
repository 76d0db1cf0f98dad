"""Goes through a text for all that is a number: quantities, dates, times and the digits of identifiers."""

import re
from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from itertools import pairwise

from humanizer.tables import table
from humanizer.validators.facts.comparators import read_comparator
from humanizer.validators.facts.quantities import Quantity, Reading, read_quantity
from humanizer.validators.facts.units import TIME, read_unit, symbol_of
from humanizer.validators.facts.words import entries, listed, stem

IDENTIFIER, CALENDAR, VAGUE, PERIOD = "identifier", "calendar", "vague", "period"

_START = re.compile(r"(?<![\w.])\.(?=[0-9])|\d|[¼-¾⅐-⅞]|[^\W\d_¼-¾⅐-⅞]+")
_IDENTIFIER = re.compile(
    r"(?:(?:[A-Zα-ω][A-Za-z]{0,12}-){0,2}(?:[^\W\d_]{1,30}_?|(?:[A-Za-z]{0,8}[A-Z]|[α-ω])-)\d{1,40}"
    r"|\d{1,9}(?:\.\d{1,9}){2})(?:\w{1,30}|\.\d{1,9}){0,8}"
)
_NOT_AN_IDENTIFIER = re.compile(r"(?:x|pH|USD|EUR|GBP|pp?)[0-9.,]+$|[A-Za-z]{2,}[²³¹]$")
_TIME = re.compile(
    r"(?i)([01]?[0-9]|2[0-3])"
    r"(?:(?:[:.]([0-5][0-9]))? ?(?:([ap])(?:\.m\b\.?|m\b)|o'clock)|:([0-5][0-9])(?![0-9]))"
)
_ISO_DATE = re.compile(r"([12][0-9]{3})-(0[1-9]|1[0-2])-([0-3][0-9])(?![0-9])")
_NEAR_A_DATE = re.compile(
    r"(?i)(?:[0-9]|\b(?:in|of|since|until|by|from|to|and|early|late|mid|last|next|on))[ -]$"
)
_RANGE = re.compile(r" ?[-–—:] ?|[ -]to[ -]| through | until ")
_LIST = re.compile(r",? (?:and|or|vs\.?|versus) |, | ?[×x] ?| by ")
_SHARE = re.compile(r"/|(?: [a-z]+)?[ -](?:in|out of|of)[ -](?:every |the )?")
_ROMAN = ("I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X")
# In "at this stage I think", it is a pronoun.
_BEFORE_A_GRADE = re.compile(
    r"(?<!this )(?<!that )\b([A-Za-z]{4,8}?)(?:(?<!s)s)?[ -](?:[IVX]{1,4}(?:[/–-]|, | and | or | to )){0,3}$"
)
_ALTERNATE = re.compile(r"(?i)(?:(?<=every )(?:other|second)|alternate|alternating) ([a-z]{3,10}?)s?\b")
_NEXT_WORDS = re.compile(r" ([a-z]+)(?: ([a-z]+))?")


def quantities(text: str) -> list[Quantity]:
    found: list[Quantity] = []
    position = floor = 0
    while match := _START.search(text, position):
        new = _at(text, match, floor)
        found += new
        position = max([match.end(), *(quantity.end for quantity in new)])
        floor = position if any(quantity.numeral or quantity.needed for quantity in new) else floor
    for first, second in pairwise(quantity for quantity in found if quantity.numeral):
        _join(first, second, text[first.end : second.start] if second.start - first.end < 40 else "")
    _share_units(text, [quantity for quantity in found if quantity.numeral])
    for quantity in found:
        quantity.key = f"{quantity.value} {quantity.unit}"
    return found


def _at(text: str, match: re.Match[str], floor: int) -> list[Quantity]:
    start = match.start()
    if date := _ISO_DATE.match(text, start):
        month = entries(table("facts_numbers")["lists"]["months"])[int(date[2]) - 1]
        return [
            Quantity(*date.span(), "", value=Fraction(date[1])),
            Quantity(*date.span(), "", value=month, unit=CALENDAR),
            Quantity(*date.span(), "", value=Fraction(date[3])),
        ]
    if time := _TIME.match(text, start):
        hour = int(time[1]) % 12 + 12 * (time[3].lower() == "p") if time[3] else int(time[1])
        return [Quantity(*time.span(), "", value=f"{hour}:{time[2] or time[4] or '00'}")]
    if (name := _IDENTIFIER.match(text, start)) and not _NOT_AN_IDENTIFIER.match(name[0]):
        digits = re.findall(r"[0-9]+(?:\.[0-9]+)*", name[0])
        value = re.sub(r"^[vV](?=\d)|-", "", name[0]).lower().removesuffix("s")
        bare: set[Reading] = {(Fraction(d), "") for d in digits if len(digits) == 1 and d.count(".") < 2}
        return [Quantity(*name.span(), "", value=value, unit=IDENTIFIER, others=bare)]
    if turn := _ALTERNATE.match(text, start):
        # "Every other day" is every two days, but "every other country" is all the rest.
        unit = symbol_of(turn[1]) or ""
        if unit in TIME:
            return [Quantity(*turn.span(), "", value=Fraction(2), unit=unit)]
        if turn[1] in listed("numbers", "weekdays") | listed("numbers", "recurring"):
            return [Quantity(*match.span(), "", value=Fraction(2), noun=stem(turn[1]))]
    if match[0] in _ROMAN and _is_graded(text, start):
        return [Quantity(*match.span(), "", value=Fraction(_ROMAN.index(match[0]) + 1))]
    if quantity := read_quantity(text, start, floor):
        return [quantity]
    if match[0].isdigit():
        return [Quantity(*match.span(), "", value=match[0])]
    return [*_words(text, match, floor)]


def _words(text: str, match: re.Match[str], floor: int) -> Iterator[Quantity]:
    word, (start, end) = match[0].lower(), match.span()
    if (name := _calendar().get(match[0])) and _is_date(text, match):
        yield Quantity(start, end, "", value=name, unit=CALENDAR)
    for kind, name in ((VAGUE, "vague"), (PERIOD, "periods")):
        if word in listed("numbers", name):
            yield Quantity(start, end, "", value=word, unit=kind, needed=False)
    for (value, unit), needed in _stand_ins().get(word, ()):
        found = Quantity(start, end, "", value=value, unit=unit, needed=needed)
        following = read_unit(text, end)
        if word in ("a", "an", "single", "another") and following.symbol:
            found.unit, found.end = following.symbol, following.end
            found.needed = following.symbol in ("decade", "century") and text[start - 4 : start] != "for "
        elif unit == "×":
            found.per = frozenset() if following.symbol else following.per
        elif not unit and isinstance(value, Fraction) and (nouns := _NEXT_WORDS.match(text, end)):
            found.noun = stem(nouns[1])
        if found.unit:
            bounded = read_comparator(text, floor, start, found.end, found.unit)
            found.comparator, found.other_comparators, found.start, _ = bounded
        yield found


def _is_graded(text: str, start: int) -> bool:
    """As in "phase III" and "stages II and III"."""
    label = _BEFORE_A_GRADE.search(text, max(0, start - 30), start)
    return label is not None and label[1].lower() in listed("numbers", "graded")


def _is_date(text: str, word: re.Match[str]) -> bool:
    if word[0] not in ("May", "March", "Mar", "Jan", "Sun", "Sat", "Wed"):
        return True
    if re.match(r"\.? [0-9]", text[word.end() : word.end() + 3]):
        return True
    return bool(_NEAR_A_DATE.search(text, max(0, word.start() - 8), word.start())) or (
        word[0] == "March" and not text.startswith(" of", word.end())
    )


@cache
def _calendar() -> dict[str, str]:
    months, days = listed("numbers", "months"), listed("numbers", "weekdays")
    short = {month[:3]: month for month in months} | {"Sept": "September"}
    return short | {month: month for month in months} | {day + s: day for day in days for s in ("", "s")}


@cache
def _stand_ins() -> dict[str, list[tuple[Reading, bool]]]:
    found: dict[str, list[tuple[Reading, bool]]] = {}
    for section in ("loose", "firm"):
        for meaning, wordings in table("facts_numbers")[section].items():
            value, _, unit = meaning.partition(" ")
            for word in entries(wordings):
                reading = (Fraction(value) if value.isdigit() else value, unit)
                found.setdefault(word, []).append((reading, section == "firm"))
    return found


def _join(first: Quantity, second: Quantity, between: str) -> None:
    """Gives the ends of a range, or a part and its whole, their roles."""
    low, high = Fraction(first.value), Fraction(second.value)
    # "By 12% to $4 million" is no range.
    if between == " to " and first.unit in ("%", "pp") and first.unit != second.unit and first.role != "from":
        return
    if _RANGE.fullmatch(between) or (between == " and " and first.role == "from"):
        first.role, second.role = "from", "to"
        first.needed = second.needed = first.needed or second.needed
        if first.numeral and second.numeral and first.numeral.scale == 1 < second.numeral.scale:
            scaled = low * second.numeral.scale
            first.value = scaled if low < 1000 and scaled <= high * 100 else low
        if 1000 < low < 2100 and low % 100 < high < 100 and len(between) == 1 and not second.unit:
            second.value = low - low % 100 + high
    elif _SHARE.fullmatch(between) and not first.unit and not second.unit and 0 < low < high:
        first.role, second.role = (
            "part",
            "whole" if between.endswith((" of ", " the ")) and "out" not in between else "ratio",
        )
        first.needed = first.needed or between.endswith((" in ", "-in-", "out of "))


def _share_units(text: str, found: list[Quantity]) -> None:
    """In "5, 10 and 20 mg" or "5 ± 1 mg", a number without a unit may have its neighbour's."""
    for second, first in pairwise(reversed(found)):
        between = text[first.end : second.start] if second.start - first.end < 10 else None
        if (
            between is not None
            and not first.unit
            and (second.role in ("to", "error") or _LIST.fullmatch(between))
        ):
            scales = {1, second.numeral.scale if second.numeral and first.role != "from" else 1}
            units = {second.unit, *(unit for _, unit in second.others)}
            first.others |= {(Fraction(first.value) * scale, unit) for unit in units for scale in scales}
            first.per = first.per or second.per
            if first.role == "from" and second.unit and Fraction(first.value) < 1500:
                first.others.add(first.reading)
                first.unit = second.unit
    for first, second in pairwise(found):
        is_close = second.start - first.end < 60 and ". " not in text[first.end : second.start]
        if is_close and not second.unit and not second.noun:
            second.others |= {(second.value, unit) for unit in (first.unit, *(u for _, u in first.others))}
        if second.role in ("to", "error") and second.start - first.end < 10:
            second.per = second.per or first.per
