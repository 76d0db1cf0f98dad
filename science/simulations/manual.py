"""Describes a template in words, for people, models and the docs."""

from science.simulations.amounts import convenient, written
from science.simulations.parameters import Choice, Parameter, Quantity
from science.simulations.template import Template


def parameters_of(template: Template, *, ranges: bool = False) -> list[tuple[str, str]]:
    return [(parameter.name, _about(parameter, ranges)) for parameter in template.parameters]


def outputs_of(template: Template) -> list[tuple[str, str]]:
    return [
        (
            output.name,
            _sentence(output.help, [output.shown or output.unit, output.needs and f"needs {output.needs}"]),
        )
        for output in template.outputs
    ]


def limits_of(quantity: Quantity) -> str:
    return " to ".join(
        written(end, convenient(quantity.unit or "", end)) for end in (quantity.low, quantity.high)
    )


def _about(parameter: Parameter, ranges: bool) -> str:
    traits = [f"with {choice}={' or '.join(words)}" for choice, words in parameter.when.items()]
    if isinstance(parameter, Choice):
        traits.append(" or ".join(parameter.choices))
    if isinstance(parameter, Quantity):
        traits.append(limits_of(parameter) if ranges and parameter.unit is not None else parameter.unit or "")
        traits.append(parameter.property and f"or name the {parameter.of}")
    traits.append(f"default {parameter.default}" if parameter.default else "optional" * parameter.optional)
    return _sentence(parameter.help, traits)


def _sentence(about: str, traits: list[str]) -> str:
    listed = "; ".join(filter(None, traits))
    return about.rstrip(".") + (f" ({listed})" if listed else "")
