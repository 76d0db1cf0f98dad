"""Finds what a hypothesis predicts: on its `simulate:` lines, and in its prose and equations."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from science.claims import Bound, Claim, Polarity, claims_in
from science.expressions.numbers import Literal, match_signed
from science.lab.measurement import fitting, units_of, with_tolerance
from science.lab.money import is_price, priced
from science.lab.names import change_named, direction_of, stems
from science.lab.prediction import Prediction
from science.lab.roles import CLAUSE, Role, is_duration, role_of
from science.reading.reader import read_text
from science.reading.source import read_source
from science.simulations.directives import directives
from science.simulations.parameters import BadRequest
from science.simulations.questions import prepare
from science.simulations.requests import read_request

_SIGNS = {"<": Bound.AT_MOST, ">": Bound.AT_LEAST, "≈": Bound.ABOUT}
_NEGATED_LIMIT = re.compile(r"(?:\bnot|n't|\bnever|\bcannot)(?: [a-z]+){1,5} $", re.IGNORECASE)
_OPEN_END = re.compile(r" (?:[a-z]+ )?or (?:(more|higher|greater|above|longer)|less|lower|below|fewer)\b")
_PHRASE_END = re.compile(r"[.:|(]|\b(?:at|under|with|when|if|after|by|from|to|within|using)\b")
_COPULA = re.compile(r" (?:will|should|would|must|is|are|stays?|remains?|of|[=≈<>≤≥])(?: |$)")
_ANOTHERS_NAME = re.compile(r"\b\w+ (?:of |= )?[-+]?\d[\d.,]* ?\S*(?: (?:long|wide|thick|tall|high|deep)\b)?")
_CROSSES = re.compile(
    r"\b(?:(?:fall|drop|rise)s|(?:not|never|will|should|to) (?:fall|drop|rise)) (?:above|below|under|over) $"
)
_LABEL = re.compile(r"^\W*(?:(?:testable )?prediction|hypothesis|claim) ?\d*\W*:\W*? ", re.IGNORECASE)
_DANGLING = re.compile(r"(?: (?:for|in|of|on|over|the|an?|least|most))+$")
_PRICE_BOUNDS = {
    Bound.AT_MOST: r"under|below|(?<!no )less than|at most|up to|within|no more than|not exceed|[<≤]",
    Bound.AT_LEAST: r"over|above|more than|at least|no less than|exceeds?|[>≥]",
    Bound.ABOUT: r"about|around|roughly|approximately|nearly|some|[~≈]",
}
_SYMBOL = re.compile(r"([^\W\d]\w*) ?[<>≤≥=≈]=? ?$")


class Found(NamedTuple):
    predictions: list[Prediction]
    givens: list[Prediction]
    """The inputs and baselines, in the same form."""


def predictions_in(text: str) -> Found:
    reading = read_text(text)
    by_role: dict[Role, list[Prediction]] = {role: [] for role in Role}
    claims = list(_joined(tuple(map(_with_currency, claims_in(reading)))))
    for at, claim in enumerate(claims):
        plain, (first, last) = claim.source.text, claim.sentence
        start = max(first, claims[at - 1].span[1] if at else 0)
        end = min(last, claims[at + 1].span[0] if at + 1 < len(claims) else last)
        lead = plain[start : claim.span[0]]
        tail = _PHRASE_END.split(CLAUSE.split(plain[claim.span[1] : end])[0])[0]
        if (bound := _bound(claim, lead)) is None:
            continue
        is_limit = bound in (Bound.AT_LEAST, Bound.AT_MOST) or claim.written.startswith("between")
        role = role_of(claim, reading, lead, tail, is_limit)
        by_role[role].append(_prediction(claim, bound, lead, tail, role))
        if role is Role.PREDICTED and is_duration(claim, CLAUSE.split(lead)[-1]):
            # It is also the condition of what is said to last that long.
            by_role[Role.GIVEN].append(_prediction(claim, bound, lead, tail, Role.GIVEN))
    predicted = [*_simulated(text), *by_role[Role.PREDICTED]]
    # A price is the author's own claim, and says nothing of what the other values are.
    prices = [p for p in by_role[Role.STATED] if is_price(p.literal)]
    stated = [p for p in by_role[Role.STATED] if not is_price(p.literal)]
    # Beside a value that is plainly predicted, one that is merely stated is more likely a premise.
    return Found((predicted or stated) + prices, by_role[Role.GIVEN] + (stated if predicted else []))


def _with_currency(claim: Claim) -> Claim:
    claim = replace(claim, literal=priced(claim.source.text, claim.literal))
    if not is_price(claim.literal):
        return claim
    # The sign stood between the number and the words of its limit.
    bounds = (b for b, words in _PRICE_BOUNDS.items() if re.search(rf"(?i)(?:{words}) ?$", claim.before))
    return replace(claim, bound=next(bounds, claim.bound))


def _simulated(text: str) -> Iterator[Prediction]:
    for directive in directives(text):
        written = None
        with suppress(BadRequest):
            request = read_request(directive.request)
            written = request.claim
            written = written or prepare(request).request.claim
        value = read_source(written.value).text if written else ""
        if written and (literal := match_signed(value, 0)):
            bound, name = _SIGNS.get(written.op[0], Bound.EXACT), written.output
            units, label = units_of(value, literal), stems(name)
            yield Prediction(
                literal, units, bound, change_named(name), label, str(written), directive.quote, name, True
            )


def _joined(claims: tuple[Claim, ...]) -> Iterator[Claim]:
    """With "between 3 and 5 K" as one, and a tolerance as a part of its value."""
    taken = 0
    for claim, following in zip(claims, [*claims[1:], None], strict=False):
        if claim.span[0] < taken:
            continue
        text, literal = claim.source.text, claim.literal
        if (
            following
            and claim.before.endswith("between ")
            and text[claim.span[1] : following.span[0]] == " and "
        ):
            literal = _range(text, literal, following.literal, "between ")
        elif (
            following
            and is_price(literal)
            and text[claim.span[1] : following.span[0]].strip() in ("to", "-", "–")
            and not claim.before.endswith("from ")
        ):
            literal = _range(text, literal, following.literal)
        literal = with_tolerance(text, literal)
        taken = literal.span[1]
        yield replace(claim, literal=literal)


def _range(text: str, first: Literal, second: Literal, opening: str = "") -> Literal:
    pair = fitting(units_of(text, first), units_of(text, second))
    if pair is None:
        return first
    low = (first.value * pair[0].scale + pair[0].offset - pair[1].offset) / pair[1].scale
    span = (first.span[0] - len(opening), second.span[1])
    return replace(second, value=(low + second.value) / 2, uncertainty=abs(second.value - low) / 2, span=span)


def _bound(claim: Claim, lead: str) -> Bound | None:
    """None for a value that the author does not assert. To deny a limit is to assert its opposite."""
    is_limit = claim.bound in (Bound.AT_LEAST, Bound.AT_MOST)
    if claim.polarity is Polarity.DENIED and is_limit and _NEGATED_LIMIT.search(lead):
        return Bound.AT_MOST if claim.bound is Bound.AT_LEAST else Bound.AT_LEAST
    if not claim.asserted:
        return None
    if open_end := _OPEN_END.match(claim.after):
        return Bound.AT_LEAST if open_end[1] else Bound.AT_MOST
    return claim.bound


def _prediction(claim: Claim, bound: Bound, lead: str, tail: str, role: Role) -> Prediction:
    clause, before = CLAUSE.split(lead)[-1], CLAUSE.split(claim.before)[-1]
    symbol = claim.symbol or (found[1] if (found := _SYMBOL.search(lead)) else "")
    # "Lowers the temperature from 80 °C to 65 °C" has its name before the earlier number.
    own = clause if role is Role.GIVEN else before
    if role is not Role.GIVEN and not stems(f"{own} {tail}") - stems("to by from or about is will be it"):
        own = claim.before
    # Nor does it take the name of that number, as in "a beam of length 1 m deflects 5 mm".
    own = _ANOTHERS_NAME.sub(" ", own)
    open_end = _OPEN_END.match(claim.after)
    tail = open_end[0] if open_end and len(open_end[0]) > len(tail) else tail
    label = stems(f"{own} {tail} {claim.description} {symbol}")
    text = " ".join(f"{before}{claim.source.text[slice(*claim.span)]}{tail}".split())
    text = _DANGLING.sub("", _LABEL.sub("", text))
    text = text if len(text) <= 100 else "…" + text[-100:].partition(" ")[2]
    units = units_of(claim.source.text, claim.literal)
    direction = _direction(claim, before, tail, symbol)
    return Prediction(claim.literal, units, bound, direction, label, text, claim.quote, symbol)


def _direction(claim: Claim, clause: str, tail: str, symbol: str) -> int | None:
    # "Falls below 3 V" is a level.
    clause = _CROSSES.sub("is ", clause)
    # The words of a limit, as in "by more than", say nothing of which way it goes.
    clause = re.sub(
        r"\b(?:no |not )?(?:\w+ than|above|below|at (?:least|most)|up to|over|under) $", "", clause
    )
    if re.search(r"\bto (?:about |around |roughly )?$", clause):
        return None
    after = " ".join(re.sub(r"\bor \w+", "", tail).split()[:2])
    if (sign := direction_of(after)) is not None and (claim.is_change or change_named(after) is not None):
        return sign
    is_by = re.search(r"\b(?:by|saves?|loses?|gains?|rises?|drops?|falls?) (?:\w+ )?$", clause)
    if is_by and (sign := direction_of(clause)) is not None:
        return sign
    names = (*reversed(_COPULA.split(clause)[:-1]), claim.description.strip(), symbol)
    return next((sign for name in names if (sign := change_named(name.strip())) is not None), None)
