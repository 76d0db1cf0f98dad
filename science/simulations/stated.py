"""Whether a text really gives a value."""

import math
from collections.abc import Iterator, Mapping

from science.expressions.numbers import Literal, match_signed
from science.quoting import is_quoted
from science.reading.directives import without_directives
from science.reading.source import read_source
from science.simulations.catalogue import template_named
from science.simulations.parameters import Choice, Quantity, folded
from science.simulations.questions import Question
from science.simulations.setups import name_of


def times_stated(value: str, text: str) -> int:
    """How often the prose has this number with its unit, or the same in another unit."""
    wanted = next(_literals(value), None)
    return sum(_same(wanted, found) for found in _literals(without_directives(text))) if wanted else 0


def unstated(question: Question, quotes: Mapping[str, str], text: str) -> set[str]:
    """The parameters whose values are not in the words that were quoted for them."""
    params, names = question.request.params, set()
    parameters = template_named(question.setup.template).parameters_for(params)
    for written_name, value in params.items():
        name, quote = name_of(parameters, written_name) or "", quotes.get(written_name, "")
        parameter = next(parameter for parameter in parameters if parameter.name == name)
        if isinstance(parameter, Quantity):
            is_given = times_stated(value, quote) > 0
        else:
            synonyms = parameter.synonyms.items() if isinstance(parameter, Choice) else ()
            words = [value, *(word for word, meant in synonyms if meant == question.setup[name])]
            is_given = any(_bare(word) in _bare(quote) for word in words)
        if not (is_given and is_quoted(quote, text)):
            names.add(name)
    return names


def _bare(text: str) -> str:
    return folded(text).replace("_", "")


def _literals(text: str) -> Iterator[Literal]:
    plain, position = read_source(text).text, 0
    while position < len(plain):
        literal = match_signed(plain, position)
        if literal:
            yield literal
        position = literal.span[1] if literal else position + 1


def _same(wanted: Literal, found: Literal) -> bool:
    if not (wanted.unit and found.unit):
        # The first number of "20 × 10 mm" has no unit of its own.
        return math.isclose(wanted.value, found.value) and not found.unit
    return any(
        one.dimension == other.dimension
        and math.isclose(wanted.value * one.scale + one.offset, found.value * other.scale + other.offset)
        for one in wanted.unit.units
        for other in found.unit.units
    )
