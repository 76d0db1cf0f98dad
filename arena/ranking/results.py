"""A ranking and a Pareto front, as they are stored and shown."""

from collections.abc import Container
from dataclasses import dataclass, replace
from typing import Literal

Source = Literal["simulated", "stated", "quoted", "judged"]
"""`quoted` is stated in words that a model pointed to. `judged` is a strength, and no measure."""


@dataclass(frozen=True)
class Placing:
    key: int
    number: int
    """With `key`, of the hypothesis."""
    strength: float | None = None
    low: float | None = None
    high: float | None = None
    """Its Bradley–Terry strength with the 95% interval. None where no model judged."""
    best: int = 0
    worst: int = 0
    """The places that it could hold, given those that can be told apart from it."""
    version: int = 0
    verified: str = ""
    """What checks, simulations and the lab say about it, in a few words."""


@dataclass(frozen=True)
class Objective:
    name: str
    maximise: bool
    inferred: bool = False
    """The user gave no direction."""
    unit: str = ""
    judged: bool = False
    """Its values are the judges' pairwise strengths."""

    @property
    def label(self) -> str:
        unit = "judged strength" if self.judged else self.unit
        return f"{self.name} ({unit})" if unit else self.name


@dataclass(frozen=True)
class Value:
    amount: float
    """In its objective's unit."""
    source: Source


@dataclass(frozen=True)
class Point:
    key: int
    number: int
    version: int
    values: tuple[Value | None, ...]
    """One for each objective."""
    on_front: bool = False

    @property
    def is_placed(self) -> bool:
        return None not in self.values


@dataclass(frozen=True)
class Front:
    objectives: tuple[Objective, ...]
    points: tuple[Point, ...]
    """One for each entrant, in the ranking's order."""
    note: str = ""


@dataclass(frozen=True)
class Ranking:
    placings: tuple[Placing, ...]
    """The best first."""
    judges: tuple[str, ...] = ()
    """Without any, the order is by what checks and simulations verified."""
    comparisons: int = 0
    """The answers that it rests on: two for each pair."""
    note: str = ""
    """What a reader must know, such as that the budget ended it early."""
    reversed_pairs: int = 0
    """Those whose winner changed with the order in which they were shown."""
    front: Front | None = None

    def among(self, keys: Container[int]) -> "Ranking":
        """Of these alone, with their places counted again."""
        kept = {at: p for at, p in enumerate(self.placings, 1) if p.key in keys}
        placings = (
            replace(p, best=1 + sum(at < p.best for at in kept), worst=sum(at <= p.worst for at in kept))
            if p.best
            else p
            for p in kept.values()
        )
        return replace(self, placings=tuple(placings))

    @property
    def is_flat(self) -> bool:
        """Whether nothing sets any of several apart, so that numbering them would make an order up."""
        if len(self.placings) < 2:
            return False
        if not self.judges:
            return all((p.best, p.worst) == (1, len(self.placings)) for p in self.placings)
        strengths = [p.strength or 0.0 for p in self.placings]
        return max(strengths) - min(strengths) < 0.05
