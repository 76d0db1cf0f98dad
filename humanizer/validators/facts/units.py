"""Reads a unit in any spelling. Units are compared as worded, so none of this needs their dimensions."""

import re
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from humanizer.tables import table
from humanizer.validators.facts.words import is_function, listed, meanings, stem
from science.tables import any_of

_PLAIN_POWER = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-", "^{}() ")
_POWERS = {"square": 2, "sq": 2, "squared": 2, "cubic": 3, "cubed": 3}
_GAP = re.compile(r"[ -]?")
_TIMES = re.compile(r"[·⋅*]| ")
_PER = re.compile(r" ?/ ?\(?| per[ -]| (?P<loose>an?|each|every) ")
_COUNTED = re.compile(r"(?: (?!per\b|an?\b|and\b|or\b|each\b|every\b)[A-Za-z-]{2,20}){1,3}?(?= per |/)")
_RATE = re.compile(r"(?: [a-z]{2,20})?? ([a-z]{3,8}ly|per capita)\b")
_NOUN = re.compile(r"[^\W\d_]{2,30}")
TIME = frozenset({"s", "min", "h", "d", "wk", "mo", "yr", "decade", "century"})


class Unit(NamedTuple):
    symbol: str
    per: frozenset[str]
    """What it is divided by: units, and the stems of other words."""
    end: int


def read_unit(text: str, start: int) -> Unit:
    """What follows a number that ends at `start`. The symbol is empty for a plain count."""
    above: list[str] = []
    below: set[str] = set()
    end = start
    for _ in range(6):
        link = (_TIMES if above else _GAP).match(text, end)
        factor = link and _factor(text, link.end())
        # A space only multiplies symbols: "5 N m", but not "5 mg days later".
        if not factor or (above and link and link[0] == " " and not _multiplies(above[0], text, end, factor)):
            break
        name, power, end = factor
        top, _, bottom = name.partition("/")
        below.update([bottom] if bottom else [])
        (above.append if power > 0 else below.add)(_raised(top, abs(power)))
    # What is counted may come between: "12 new cases per day".
    counted = _COUNTED.match(text, end)
    position = counted.end() if counted else end
    for _ in range(4):
        if not (link := _PER.match(text, position)):
            break
        factor, noun = _factor(text, link.end()), _NOUN.match(text, link.end())
        if factor and (not link["loose"] or (factor[0] in TIME and not text.startswith(" later", factor[2]))):
            below.add(_raised(factor[0], abs(factor[1])))
            position = factor[2]
        elif noun and not link["loose"] and not is_function(noun[0]):
            below.add(stem(noun[0]))
            position = noun.end()
        else:
            break
        end = end if counted else position
    if (rate := _RATE.match(text, position)) and rate[1] in meanings("units", "rates"):
        below.add(meanings("units", "rates")[rate[1]])
    return Unit("·".join(above), frozenset(below), end)


def symbol_of(word: str) -> str | None:
    symbols, names = _spellings()
    return symbols.get(word) or names.get(word.lower().replace("-", " "))


def is_unit(symbol: str) -> bool:
    return symbol_of(symbol.partition("^")[0]) is not None


def base(symbol: str) -> tuple[Fraction, str]:
    """The unit as a multiple of another, where that is exact."""
    data = table("facts_units")
    if symbol in data["sizes"]:
        return Fraction(data["sizes"][symbol][0]), data["sizes"][symbol][1]
    if symbol[:1] in data["prefixes"] and symbol[1:] in listed("units", "prefixed"):
        return Fraction(10) ** data["prefixes"][symbol[0]][1], symbol[1:]
    return Fraction(1), symbol


def _multiplies(first: str, text: str, start: int, factor: tuple[str, int, int]) -> bool:
    return factor[1] < 0 or (
        first not in TIME | {"%", "×"} and text[start + 1 : factor[2]] in ("m", "s", "h", "cm")
    )


def _raised(symbol: str, power: int) -> str:
    return symbol if power == 1 else f"{symbol}^{power}"


def _factor(text: str, start: int) -> tuple[str, int, int] | None:
    """A symbol, its power and where it ends."""
    match = _pattern().match(text, start)
    if not match or not (symbol := symbol_of(match["unit"])):
        return None
    written = match["power"] and int(match["power"].translate(_PLAIN_POWER))
    return symbol, written or _POWERS.get(match["before"] or match["after"], 1), match.end()


@cache
def _pattern() -> re.Pattern[str]:
    symbols, names = _spellings()
    spelled = any_of(names).replace(r"\ ", "[ -]")
    return re.compile(
        rf"(?:(?P<before>square|sq|cubic)\.?[ -])?(?P<unit>(?i:{spelled})(?![^\W\d²³¹⁴-⁹])|{any_of(symbols)})"
        r"(?:(?<=[^\W\d])(?P<power>\^-?[1-9]|\^[({]-?[1-9][)}]|⁻?[¹²³⁴]|-[1-3](?![\d.]\d|\d)|(?<=[mst])[23])"
        r"| (?P<after>squared|cubed))?"
        r"(?:(?<!\w)|(?!\w|'[a-z]|\.[a-z]\.|(?<=\b[A-Za-z])-(?:test|value|cell|ray|ax)))"
    )


@cache
def _spellings() -> tuple[dict[str, str], dict[str, str]]:
    """Symbols, in which case matters, and names, in which it does not."""
    prefixes = {"": "", **{symbol: name for symbol, (name, _) in table("facts_units")["prefixes"].items()}}
    symbols = {p + unit: p + unit for p in prefixes for unit in listed("units", "prefixed")}
    symbols = {symbol: symbol for symbol in symbols.keys() - listed("units", "never")}
    symbols |= {symbol: symbol for symbol in listed("units", "plain") | listed("units", "currencies")}
    names = {
        prefixes[prefix] + name: prefix + unit
        for prefix in prefixes
        for name, unit in meanings("units", "prefixed_names").items()
        if prefix or name not in ("base", "gray")
    } | meanings("units", "names")
    return symbols | meanings("units", "symbols"), {f"{name}s": unit for name, unit in names.items()} | names
