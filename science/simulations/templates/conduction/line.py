"""Linear finite elements along the flow of heat, solved in the Laplace domain."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from skfem import Basis, ElementLineP1, MeshLine
from skfem.models.poisson import laplace, unit_load

from science.simulations.templates.conduction.case import Case, Face

Array = NDArray[Any]

_CONTOUR_POINTS = 24


def graded(length: float, scale: float, cells: float) -> Array:
    """Nodes from 0 that are even within `scale`, and beyond it have `cells` for each factor of e."""
    reach = math.log1p(length / scale)
    return scale * np.expm1(np.linspace(0, reach, math.ceil(reach) * round(cells) + 1))


def contour(time: float) -> tuple[Array, Array]:
    """Points s and weights w, so that Re Σ w G(s) is the response to a step, for a transfer function G.

    It is the trapezium rule on Talbot's contour, so there is no time step. Time 0 means the steady state.
    """
    if not time:
        return np.zeros(1), np.ones(1)
    angles = np.arange(1, _CONTOUR_POINTS, 2) * np.pi / _CONTOUR_POINTS
    turned = 0.6407 * angles
    points = _CONTOUR_POINTS * (0.5017 * angles / np.tan(turned) - 0.6122 + 0.2645j * angles)
    slopes = 0.5017 * (1 / np.tan(turned) - turned / np.sin(turned) ** 2) + 0.2645j
    return points / time, -2j * np.exp(points) * slopes / points


@dataclass(frozen=True)
class Line:
    nodes: Array
    bounds: list[int]
    """The first node of each layer, and the last of all."""
    conductances: Array
    """Of each element."""
    volumes: Array
    capacities: Array
    """Of each node, lumped like the volumes, so that a sudden change cannot overshoot."""

    @classmethod
    def through(cls, case: Case, cells: int) -> "Line":
        widths, conductances, volumes, capacities, bounds = [], [], np.zeros(1), np.zeros(1), [0]
        for layer in case.layers:
            scales = [layer.depth, *(patch / 8 for _, patch in case.spans)]
            if case.duration:
                scales.append(math.sqrt(layer.conductivity / layer.capacity * case.duration))
            if case.side_loss:
                scales.append(math.sqrt(layer.conductivity / case.side_loss))
            # One half is assembled and mirrored, since coordinates near the far face would lose digits.
            half = graded(layer.depth / 2, min(scales) / 3, cells)
            basis = Basis(MeshLine(half), ElementLineP1())
            links, shares = -laplace.assemble(basis).diagonal(1), unit_load.assemble(basis)
            shares = np.concatenate([shares[:-1], [2 * shares[-1]], shares[-2::-1]])
            widths += [np.diff(half), np.diff(half)[::-1]]
            conductances += [layer.conductivity * links, layer.conductivity * links[::-1]]
            volumes, capacities = _joined(volumes, shares), _joined(capacities, layer.capacity * shares)
            bounds.append(len(volumes) - 1)
        nodes = np.concatenate([[0.0], np.cumsum(np.concatenate(widths))])
        return cls(nodes, bounds, np.concatenate(conductances), volumes, capacities)


def respond(links: Array, leaks: Array, sources: Array, near: Face, far: Face) -> tuple[Array, Array]:
    """The temperature of each node, and the flux into the near face. Further axes are separate problems.

    It eliminates the tridiagonal system as a ladder of conductances. That never takes the difference of
    two, so a copper film on foam loses no digits, as it would in a general solver.
    """
    admittances, feeds = leaks.copy(), np.zeros_like(leaks) + sources
    admittances[-1] += far.h
    feeds[-1] += far.h * far.temperature + far.flux
    for node in range(len(links) - 1, -1, -1):
        passed = links[node] / (links[node] + admittances[node + 1])
        admittances[node] += passed * admittances[node + 1]
        feeds[node] += passed * feeds[node + 1]
    total = admittances[0] + near.h
    temperatures = np.empty_like(leaks)
    temperatures[0] = (feeds[0] + near.h * near.temperature + near.flux) / total
    for node, link in enumerate(links, 1):
        temperatures[node] = (link * temperatures[node - 1] + feeds[node]) / (link + admittances[node])
    return temperatures, (
        near.flux * admittances[0] + near.h * (admittances[0] * near.temperature - feeds[0])
    ) / total


def _joined(first: Array, second: Array) -> Array:
    return np.concatenate([first[:-1], [first[-1] + second[0]], second[1:]])
