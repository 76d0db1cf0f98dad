"""A Pareto front, for a report."""

from collections.abc import Collection
from typing import NamedTuple

from arena.ranking import Front, Point
from arena.reports.graphs import Graph, graph
from science.simulations.template import Curve, Plot


class ShownFront(NamedTuple):
    front: Front
    points: list[Point]
    """Those that have every value, the front first."""
    unplaced: list[Point]
    graph: Graph | None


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
    return ShownFront(front, placed, [point for point in seen if not point.is_placed], drawn)
