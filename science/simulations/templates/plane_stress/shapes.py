"""A quarter of each shape, as a grid that is bent around its hole.

A point of the grid is (out, turn). `out` is 0 on the hole and 1 on the outline; `turn` is 0 on the x axis
and 1 on the y axis. Lengths are in units of the hole's half-size along y.
"""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass

Point = tuple[float, float]


class Shape(ABC):
    loaded_at: float
    """The value of `out` where the load acts, along the normal."""

    @abstractmethod
    def grid(self, refinement: int) -> tuple[list[float], list[float]]:
        """The edges of the elements, in `out` and in `turn`."""

    @abstractmethod
    def place(self, out: float, turn: float) -> Point: ...

    def holds(self, out: float, turn: float) -> bool:
        return True


@dataclass(frozen=True)
class Ring(Shape):
    outer: float
    loaded_at = 0.0

    def grid(self, refinement: int) -> tuple[list[float], list[float]]:
        # A thin wall bends wherever its elements are not quite round, so it needs more of them.
        around = 8 if self.outer > 1.1 else 24
        return _steps(_layers(self.outer) * refinement, 1.5), _steps(around * refinement)

    def place(self, out: float, turn: float) -> Point:
        return _polar(self.outer**out, turn)


@dataclass(frozen=True)
class Strip(Shape):
    """A square around the hole, and beyond `out` = 1 the rest of a strip four widths long."""

    half_width: float
    loaded_at = 2.0

    def grid(self, refinement: int) -> tuple[list[float], list[float]]:
        square, rest = _steps(_layers(self.half_width * 2) * refinement, 1.5), _steps(3 * refinement, 2)
        # Beside a large hole the stress peaks within a few degrees.
        beside, above = _steps(8 * refinement, 1.5), _steps(5 * refinement)
        return square + [1 + out for out in rest[1:]], [t / 2 for t in beside] + [
            (1 + t) / 2 for t in above[1:]
        ]

    def place(self, out: float, turn: float) -> Point:
        outline = self.half_width / max(_polar(1, turn))
        x, y = _polar(outline ** min(out, 1), turn)
        return x, y + 3 * self.half_width * max(out - 1, 0)

    def holds(self, out: float, turn: float) -> bool:
        return out < 1 or turn > 0.5


@dataclass(frozen=True)
class Membrane(Shape):
    """NAFEMS LE1, whose unit is the metre."""

    loaded_at = 1.0

    def grid(self, refinement: int) -> tuple[list[float], list[float]]:
        return _steps(8 * refinement, 2), _steps(14 * refinement, 1.7)

    def place(self, out: float, turn: float) -> Point:
        x, y = _polar(1, turn)
        return (2 + 1.25 * out) * x, (1 + 1.75 * out) * y


def _polar(radius: float, turn: float) -> Point:
    return radius * math.cos(turn * math.pi / 2), radius * math.sin(turn * math.pi / 2)


def _layers(ratio: float) -> int:
    return 2 + math.ceil(3 * math.log(ratio))


def _steps(count: int, crowding: float = 1) -> list[float]:
    return [(step / count) ** crowding for step in range(count + 1)]
