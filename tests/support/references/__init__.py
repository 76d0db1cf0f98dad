"""Values that the templates must reproduce. The tests and bench/simulations.py read the same ones."""

from importlib import import_module
from typing import NamedTuple


class Expected(NamedTuple):
    output: str
    value: float
    """In SI."""
    tolerance: float = 0.02
    """Relative."""


class Reference(NamedTuple):
    source: str
    """The theory or the measurement, in a few words."""
    request: str
    expected: tuple[Expected, ...]


def references(template):
    return import_module(f"{__name__}.{template}").REFERENCES
