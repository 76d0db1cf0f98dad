"""A ranking and a Pareto front, as they are stored and shown."""

from dataclasses import dataclass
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
