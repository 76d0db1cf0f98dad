"""The kinds of parameter that a template can have."""

import difflib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field


class BadRequest(ValueError):
    """The request is wrong. The message is fit to show, and says how to put it right."""


@dataclass(frozen=True)
class Parameter:
    name: str
    help: str
    default: str = field(default="", kw_only=True)
    """As a person would write it. It counts as assumed, unless it is a range: that joins the error bar."""
    optional: bool = field(default=False, kw_only=True)
    aliases: tuple[str, ...] = field(default=(), kw_only=True)
    when: Mapping[str, tuple[str, ...]] = field(default_factory=dict, kw_only=True)
    """It applies only if each of these earlier choices has one of these words."""


@dataclass(frozen=True)
class Quantity(Parameter):
    """A number with a unit. The template gets it as a float in SI."""

    unit: str | None
    """An SI unit, "" for a pure number, or None for any."""
    low: float
    high: float
    property: str = field(default="", kw_only=True)
    """The property in the table of materials that gives it, where a material is named in its place."""
    of: str = field(default="material", kw_only=True)
    """The parameter that names that material."""


@dataclass(frozen=True)
class Choice(Parameter):
    """One of some fixed words."""

    choices: tuple[str, ...]
    synonyms: Mapping[str, str] = field(default_factory=dict, kw_only=True)


@dataclass(frozen=True)
class MaterialName(Parameter):
    """A material from our table. It gives the quantities that are left out, each with its range."""

    optional: bool = field(default=True, kw_only=True)


@dataclass(frozen=True)
class Parsed(Parameter):
    """Anything else. `read` raises BadRequest, or gives data that pickles and holds none of the text."""

    read: Callable[[str], object]


def folded(word: str) -> str:
    """As names and fixed words are compared."""
    return "_".join(word.casefold().replace("'", "").replace("’", "").replace("-", " ").split())


def suggestion(word: str, known: Iterable[str], most: int = 30) -> str:
    """The sentence that follows "there is no such …"."""
    names = list(known)
    if close := difflib.get_close_matches(word, names, n=1, cutoff=0.7):
        return f"Did you mean {close[0]}?"
    return f"Choose from {', '.join(names)}." if len(names) <= most else ""
