"""A Pareto front, for a report."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from arena.ids import format_id
from arena.ranking import Front, Point
from arena.reports.graphs import Graph, graph
from science.simulations.template import Curve, Plot

_LETTER, _ROW = 6.2, 11
"""The room that a label takes, in the plot's units."""


class Label(NamedTuple):
    x: float
    y: float
    text: str


class ShownFront(NamedTuple):
    front: Front
    points: list[Point]
    """Those that have every value, the front first."""
    unplaced: list[Point]
    graph: Graph | None
    labels: list[Label]


def shown_front(front: Front, visible: Collection[int]) -> ShownFront:
    seen = [point for point in front.points if point.key in visible]
    placed = sorted((point for point in seen if point.is_placed), key=lambda point: not point.on_front)
    drawn = None
    if len(front.objectives) == 2:
        curves = []
        for label, on_front in (("on the front", True), ("behind it", False)):
            values = [[v.amount for v in p.values if v] for p in placed if p.on_front == on_front]
            curves.append(Curve(label, [x for x, _ in values], [y for _, y in values], points=True))
        drawn = graph(Plot("", front.objectives[0].label, front.objectives[1].label, curves))
    unplaced = [point for point in seen if not point.is_placed]
    return ShownFront(front, placed, unplaced, drawn, _labels(placed, drawn) if drawn else [])


def _labels(points: Sequence[Point], drawn: Graph) -> list[Label]:
    """Each takes a free corner beside its point, in their order. In a crowd the last go without."""
    labels: list[Label] = []
    for point in points:
        across, up = (value.amount for value in point.values if value)
        x, y, text = drawn.x.at(across), drawn.y.at(up), format_id(point.number)
        width = _LETTER * len(text)
        corners = [(a, b) for a in (x + 5, x - 5 - width) for b in (y - 3, y + 9)]
        for a, b in corners:
            is_inside = drawn.x.start <= a <= drawn.x.end + 20 - width and _ROW <= b <= drawn.y.start
            if is_inside and all(abs(a - other.x) >= width or abs(b - other.y) >= _ROW for other in labels):
                labels.append(Label(round(a, 1), round(b, 1), text))
                break
    return labels
