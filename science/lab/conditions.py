"""Whether a measurement was taken under the conditions of a prediction or a simulation."""

import re
from collections.abc import Iterable, Sequence

from science.claims import claims_in
from science.expressions.numbers import Literal, match_signed
from science.expressions.unit_words import Unit
from science.lab.measurement import Measurement, fitting, units_of
from science.lab.names import stems
from science.reading.reader import read_text
from science.reading.source import read_source
from science.simulations.directives import directives

Condition = tuple[Literal, tuple[Unit, ...]]


def simulated_conditions(text: str, inputs: Iterable[str]) -> list[Condition]:
    """Those on the text's `simulate:` lines, and the values that a run took."""
    values = [*inputs]
    for directive in directives(text):
        values += re.findall(r"=\s*([^=;]+?)(?=\s+\S+\s*[=<>]|;|$)", directive.request)
    plain = (read_source(value).text for value in values)
    return [(literal, units_of(each, literal)) for each in plain if (literal := match_signed(each, 0))]


def other_condition(measured: Measurement, *sources: Sequence[Condition]) -> str:
    """Such as "200 N", where the first of `sources` with a force has only 100 N. Empty if none differs."""
    for claim in claims_in(read_text(f"{measured.name}, {measured.note}")):
        units = units_of(claim.source.text, claim.literal)
        for source in sources if claim.literal.unit else ():
            same = [
                _is_same(claim.literal, given, *pair)
                for given, own in source
                if (pair := fitting(units, own))
            ]
            if any(same):
                break
            if same:
                return claim.written
    return ""


def is_of_the_baseline(measured: Measurement) -> bool:
    return bool(stems(measured.note) & stems("baseline control placebo untreated"))


def _is_same(taken: Literal, given: Literal, ours: Unit, theirs: Unit) -> bool:
    gap = taken.value * ours.scale + ours.offset - theirs.offset - given.value * theirs.scale
    return abs(gap) <= (given.uncertainty + given.step / 2) * theirs.scale
