"""Reads one number, in digits or in words, to its exact value."""

import re
import unicodedata
from fractions import Fraction
from typing import NamedTuple

from humanizer.tables import table

_POWER = r"(?:(?:\^|\*\*) ?(?:[({][-+]?[0-9]{1,3}[)}]|[-+]?[0-9]{1,3})|[⁻⁺]?[⁰¹²³⁴-⁹]{1,3})"
_VULGAR = "[¼-¾⅐-⅞]"
_DIGITS = re.compile(
    r"(?P<digits>[1-9][0-9]{0,2}(?:(?:,[0-9]{3}){1,8}|(?:[ ']000|\u2009[0-9]{3}){1,8})(?![0-9])"
    r"(?:\.[0-9]{1,40})?|[0-9]{1,40}(?:\.[0-9]{1,40})?|\.[0-9]{1,40})"
    rf"(?:(?P<ordinal>st|nd|rd|th)\b|[eE](?P<e>[-+]?[0-9]{{1,3}})(?!\w)| ?[×x·*] ?10(?P<ten>{_POWER})"
    rf"|(?<=\b10)(?P<power>{_POWER})| ?(?P<part>{_VULGAR}))?|(?P<vulgar>{_VULGAR})"
)
_PLAIN = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺", "0123456789-+", "^*(){} ,'\u2009")
_WORD = re.compile(r"[ -]?([A-Za-z]{1,12})\b")
_AND_A_HALF = re.compile(r"[ -]and[ -]a[ -]half\b")
_OF_A_SCALE = re.compile(r"(?: of)?(?: an?)?(?= (?:dozen|million|billion|trillion)\b)")


class Numeral(NamedTuple):
    value: Fraction
    end: int
    spelled: bool = False
    ordinal: bool = False
    fraction: bool = False
    zeros: int = 0
    """Zeros at the end of its decimals, which state a precision."""
    scale: int = 1
    """Of a word such as million, which `value` includes."""


def read_numeral(text: str, start: int) -> Numeral | None:
    numeral = _in_digits(text, start) or _in_words(text, start)
    if numeral is None or numeral.ordinal:
        return numeral
    if half := _AND_A_HALF.match(text, numeral.end):
        numeral = numeral._replace(value=numeral.value + Fraction(numeral.scale, 2), end=half.end())
    if numeral.fraction and (link := _OF_A_SCALE.match(text, numeral.end)):
        numeral = numeral._replace(end=link.end(), fraction=False)
    for _ in range(2):
        word, end = _word(text, numeral.end)
        if scale := table("facts_numbers")["scales"].get(word):
            numeral = numeral._replace(value=numeral.value * scale, end=end, scale=numeral.scale * scale)
    return numeral


def _in_digits(text: str, start: int) -> Numeral | None:
    if not (match := _DIGITS.match(text, start)):
        return None
    if match["vulgar"]:
        return Numeral(_vulgar(match["vulgar"]), match.end(), fraction=True)
    digits = match["digits"].translate(_PLAIN)
    value = Fraction(1 if match["power"] else digits) + (_vulgar(match["part"]) if match["part"] else 0)
    value *= Fraction(10) ** int((match["e"] or match["ten"] or match["power"] or "0").translate(_PLAIN))
    decimals = digits.partition(".")[2]
    return Numeral(
        value, match.end(), ordinal=bool(match["ordinal"]), zeros=len(decimals) - len(decimals.rstrip("0"))
    )


def _vulgar(sign: str) -> Fraction:
    return Fraction(unicodedata.numeric(sign)).limit_denominator(10)


def _word(text: str, start: int) -> tuple[str, int]:
    match = _WORD.match(text, start)
    if match and match[1].endswith("fold") and len(match[1]) > 4:
        return match[1][:-4].lower(), match.end() - 4
    return (match[1].lower(), match.end()) if match else ("", start)


def _in_words(text: str, start: int) -> Numeral | None:
    data = table("facts_numbers")
    word, end = _word(text, start)
    following, after = _word(text, end)
    if word == "half":
        return Numeral(Fraction(1, 2), end, spelled=True, fraction=True)
    if word in data["ordinals"]:
        return Numeral(Fraction(data["ordinals"][word]), end, spelled=True, ordinal=True)
    if word in ("a", "an") or word in data["cardinals"]:
        count = data["cardinals"].get(word, 1)
        if count >= 20 and data["ordinals"].get(following, 10) < 10 and following != "second":
            return Numeral(Fraction(count + data["ordinals"][following]), after, spelled=True, ordinal=True)
        if parts := _denominator(word, following, text, after):
            return Numeral(Fraction(count, parts), after, spelled=True, fraction=True)
    if word in ("a", "an"):
        return _cardinal(text, end) if following in data["scales"] else None
    return _cardinal(text, start) if word in data["cardinals"] or word in ("hundred", "dozen") else None


def _denominator(count: str, word: str, text: str, end: int) -> int | None:
    parts = {**table("facts_numbers")["ordinals"], "half": 2, "quarter": 4}.get(word.removesuffix("s"))
    if word.startswith(("first", "second")) or (count not in ("a", "an", "one")) != word.endswith("s"):
        return None
    # "A third trial" counts, and "a third of them" divides.
    if count == "a" and word != "half" and text.startswith("-", end):
        return None
    following, _ = _word(text, end)
    divides = following in ("", "of", "the", "more", "less", "in", "to", "and", "was", "were", "had", "said")
    return (
        parts
        if divides or count != "a" or word in ("half", "quarter") or following.endswith(("er", "ed"))
        else None
    )


def _cardinal(text: str, start: int) -> Numeral:
    """As in "two thousand three hundred and five"."""
    data = table("facts_numbers")
    total, group, room, scale, end = 0, 0, 100, 1, start
    for _ in range(24):
        word, after = _word(text, end)
        if word == "and" and scale > 12:
            word, after = _word(text, after)
            if word not in data["cardinals"] or data["scales"].get(_word(text, after)[0], 0) >= scale:
                break
        if data["cardinals"].get(word, 100) < room:
            group += data["cardinals"][word]
            room, scale = 10 if data["cardinals"][word] >= 20 else 0, 1
        elif word in data["scales"]:
            room, scale = 100, data["scales"][word]
            total, group = (
                (total, (group or 1) * scale) if scale <= 100 else (total + (group or 1) * scale, 0)
            )
        else:
            break
        end = after
    return Numeral(Fraction(total + group), end, spelled=True, scale=scale)
