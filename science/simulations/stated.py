"""Whether a text really gives a value."""

import math
from collections.abc import Iterator, Mapping

from science.expressions.numbers import Literal, match_signed
from science.quoting import is_quoted
from science.reading.source import read_source
from science.simulations.catalogue import template_named
from science.simulations.directives import without_directives
from science.simulations.parameters import Choice, Quantity, folded
from science.simulations.questions import Question
from science.simulations.setups import name_of


def times_stated(value: str, text: str) -> int:
    """How often the prose has this number with its unit, or the same in another unit."""
    wanted = next(_literals(value), None)
    return sum(_same(wanted, found) for found in _literals(without_directives(text))) if wanted else 0


def is_stated(question: Question, name: str, text: str) -> bool:
    """Whether the prose gives the value that the request has for this parameter."""
    params = question.request.params
    parameter = next(
        p for p in template_named(question.setup.template).parameters_for(params) if p.name == name
    )
    if isinstance(parameter, Quantity):
        return times_stated(params[name], text) > 0
    synonyms = parameter.synonyms.items() if isinstance(parameter, Choice) else ()
    words = [params[name], *(word for word, meant in synonyms if meant == question.setup[name])]
    return any(_bare(word) in _bare(without_directives(text)) for word in words)


def unstated(question: Question, quotes: Mapping[str, str], text: str) -> set[str]:
    """The parameters whose values are not in the words that were quoted for them."""
    parameters = template_named(question.setup.template).parameters_for(question.request.params)
    given = {name_of(parameters, name): quote for name, quote in quotes.items() if is_quoted(quote, text)}
    return {name for name in question.request.params if not is_stated(question, name, given.get(name, ""))}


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
