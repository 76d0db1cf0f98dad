"""Reads a number with its unit or currency, and brings many to one unit."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from science.expressions.dimension import Dimension
from science.expressions.numbers import match_number, match_signed
from science.expressions.unit_words import Unit
from science.expressions.units import match_unit

_SIGNS = {"$": "USD", "US$": "USD", "€": "EUR", "£": "GBP", "¥": "¥", "₹": "INR"}
_SIGNS |= {"A$": "AUD", "AU$": "AUD", "C$": "CAD", "CA$": "CAD"}
_NAMES = {"dollar": "USD", "US dollar": "USD", "euro": "EUR", "yen": "JPY", "yuan": "CNY", "rupee": "INR"}
_CODES = "USD|EUR|GBP|JPY|CNY|CHF|INR|CAD|AUD|SEK|NOK|DKK|KRW|BRL"
_CURRENCY = rf"(?P<currency>{'|'.join(map(re.escape, _SIGNS))}|(?:{_CODES}|{'|'.join(_NAMES)})s?(?![A-Za-z]))"
_TIMES = {"k": 1e3, "K": 1e3, "thousand": 1e3, "m": 1e6, "M": 1e6, "million": 1e6}
_TIMES |= {"B": 1e9, "bn": 1e9, "billion": 1e9}
_MULTIPLE = rf"(?: ?(?P<times>{'|'.join(_TIMES)})(?![a-z]))?"
_BEFORE = re.compile(rf"{_CURRENCY} ?")
_UP_TO = re.compile(r"(?: ?[–-] ?| to )[$€£¥₹]?")
_AFTER_SIGNED, _AFTER_BARE = re.compile(_MULTIPLE), re.compile(rf"{_MULTIPLE} ?{_CURRENCY}")
_PER = re.compile(r" ?/ ?| per | an? (?=hour|day|week|month|year)")
_START = re.compile(r"(?<![\w.^])[^\s(]")


@dataclass(frozen=True)
class Amount:
    number: float
    unit: Unit
    currency: str = ""
    """With one, `unit` is what the money is for, as in USD/kW."""

    @property
    def kind(self) -> tuple[str, Dimension]:
        """Amounts of one kind convert. Currencies do not, since an exchange rate would be made up."""
        return self.currency, self.unit.dimension

    @property
    def unit_text(self) -> str:
        return "/".join(filter(None, (self.currency, self.unit.text)))

    def to(self, unit: Unit) -> float:
        if self.currency:
            return self.number * unit.scale / self.unit.scale
        return (self.number * self.unit.scale + self.unit.offset - unit.offset) / unit.scale


def amounts_in(text: str) -> Iterator[tuple[int, int, Amount]]:
    """Each with its start and end. A range counts as its middle."""
    position = 0
    while at := _START.search(text, position):
        found = _money(text, at.start()) or _quantity(text, at.start())
        position = found[0] if found else at.end()
        if found and math.isfinite(found[1].number):
            yield at.start(), *found


def only(amounts: Sequence[Amount]) -> Amount | None:
    """The one value that these all are, if they are."""
    if not amounts:
        return None
    first = amounts[0]
    same = all(a.kind == first.kind and math.isclose(a.to(first.unit), first.number) for a in amounts)
    return first if same else None


def in_one_unit(amounts: Sequence[Amount | None]) -> tuple[str, list[float | None]]:
    """The commonest unit of the commonest kind, and each amount in it. Other kinds have no value."""
    given = [amount for amount in amounts if amount]
    if not given:
        return "", [None] * len(amounts)
    [(kind, _)] = Counter(amount.kind for amount in given).most_common(1)
    [(model, _)] = Counter(replace(a, number=1) for a in given if a.kind == kind).most_common(1)
    return model.unit_text, [a.to(model.unit) if a and a.kind == kind else None for a in amounts]


def _quantity(text: str, start: int) -> tuple[int, Amount] | None:
    if (literal := match_signed(text, start)) is None:
        return None
    return literal.span[1], Amount(literal.value, literal.unit.units[0] if literal.unit else Unit(""))


def _money(text: str, start: int) -> tuple[int, Amount] | None:
    before = _BEFORE.match(text, start)
    if (first := match_number(text, before.end() if before else start)) is None:
        return None
    link = _UP_TO.match(text, first.span[1])
    last = (link and match_number(text, link.end())) or first
    last = last if last.value > first.value else first
    if (after := (_AFTER_SIGNED if before else _AFTER_BARE).match(text, last.span[1])) is None:
        return None
    written, end, unit = (before or after)["currency"].removesuffix("s"), after.end(), Unit("")
    if (per := _PER.match(text, end)) and (found := match_unit(text, per.end())):
        end, unit = found.end, found.units[0]
    number = (first.value + last.value) / 2 * _TIMES.get(after["times"], 1)
    return end, Amount(number, unit, (_SIGNS | _NAMES).get(written, written))
