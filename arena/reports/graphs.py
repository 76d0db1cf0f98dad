"""Lays out a run's plot for inline SVG: a few kilobytes and a millisecond, where a PNG takes 50 and 300."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from science.simulations.template import Plot
from science.simulations.trials import Trial

LEFT, RIGHT, TOP, BOTTOM = 66, 400, 10, 200
_MOST_POINTS = 600
_LARGEST = 1e150


@dataclass(frozen=True)
class Axis:
    low: float
    high: float
    start: float
    end: float
    """Where `low` and `high` are drawn."""

    @classmethod
    def around(cls, values: Sequence[float], start: float, end: float) -> "Axis":
        low, high = min(values), max(values)
        is_flat = high - low <= max(1e-9 * abs(high), 1 / _LARGEST)
        margin = max(0.05 * abs(high), 1.0 * (abs(high) < 1 / _LARGEST)) if is_flat else 0.04 * (high - low)
        return cls(low - margin, high + margin, start, end)

    def at(self, value: float) -> float:
        return round(self.start + (value - self.low) / (self.high - self.low) * (self.end - self.start), 1)

    @property
    def ticks(self) -> list[tuple[float, str]]:
        rough = (self.high - self.low) / 6
        power = 10.0 ** math.floor(math.log10(rough))
        step = next(power * factor for factor in (1, 2, 5, 10, 20) if power * factor >= rough)
        values = [n * step for n in range(math.ceil(self.low / step), math.floor(self.high / step) + 1)]
        return [(self.at(value), f"{value:.10g}".replace("-", "−")) for value in values]


class Stroke(NamedTuple):
    label: str
    path: str
    points: bool


class Graph(NamedTuple):
    plot: Plot
    x: Axis
    y: Axis
    strokes: list[Stroke]


class Comparison(NamedTuple):
    """The claimed range and the result's error bar, in per cent of the width."""

    claimed_from: float
    claimed_to: float
    low: float
    value: float
    high: float


def graph(plot: Plot) -> Graph | None:
    curves = []
    for curve in plot.curves:
        points = [p for p in zip(curve.x, curve.y, strict=False) if all(abs(v) < _LARGEST for v in p)]
        if len(points) > _MOST_POINTS:
            points = [*points[:: math.ceil(len(points) / _MOST_POINTS)], points[-1]]
        curves += [(curve, points)] if points else []
    if not curves:
        return None
    xs, ys = zip(*(point for _, points in curves for point in points), strict=True)
    y = Axis.around(ys, BOTTOM, TOP)
    x = Axis.around(xs, max(LEFT, 26 + 7 * max((len(label) for _, label in y.ticks), default=0)), RIGHT)
    strokes = []
    for curve, points in curves:
        spots = [f"{x.at(a):g} {y.at(b):g}" for a, b in points]
        # A stroke of no length with round ends is a dot.
        path = "".join(f"M{spot}h0" for spot in spots) if curve.points else "M" + " ".join(spots)
        strokes.append(Stroke(curve.label, path, curve.points))
    return Graph(plot, x, y, strokes)


def comparison(trial: Trial) -> Comparison | None:
    if not ((figure := trial.figure) and (claim := trial.claim)):
        return None
    bar = figure.value - figure.error, figure.value, figure.value + figure.error
    band = claim.value - claim.tolerance, claim.value + claim.tolerance
    if not all(abs(value) < _LARGEST for value in (*bar, *band)):
        return None
    axis = Axis.around([*bar, *band], 15, 85)
    edge = axis.at(claim.value)
    start, end = {"<": (0, edge), ">": (edge, 100), "=": (axis.at(band[0]), axis.at(band[1]))}[claim.op]
    return Comparison(start, max(end, start + 0.5), *map(axis.at, bar))
