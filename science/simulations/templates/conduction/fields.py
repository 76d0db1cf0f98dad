"""The temperatures in each geometry, and the outputs that are read from them."""

from dataclasses import dataclass, replace

import numpy as np
from scipy.interpolate import CubicSpline
from scipy.linalg import eigh
from skfem import Basis, ElementLineP2, LinearForm, MeshLine
from skfem.models.poisson import laplace, mass

from science.simulations.templates.conduction.case import Case, Face
from science.simulations.templates.conduction.line import Array, Line, contour, graded, respond

_INTERFACES = ("interface", "interface_2", "interface_3")


@dataclass(frozen=True)
class Field:
    line: Line
    profile: Array
    """The temperature at each node of the line; in a plate, under the middle of the source."""
    values: dict[str, float]
    """The outputs, and some that do not apply."""
    lateral: tuple[Array, ...] = ()
    """A plate's nodes from its middle, in each direction."""


def field_of(case: Case, cells: int, time: float, position: float = 0.0) -> Field:
    line = Line.through(case, cells)
    return _plate(case, line, cells, time) if case.spans else _along(case, line, time, position)


def _along(case: Case, line: Line, time: float, position: float) -> Field:
    points, weights = contour(time)
    hot, cold = (replace(face, temperature=face.temperature - case.datum) for face in (case.hot, case.cold))
    losses = case.side_loss * line.volumes[:, None]
    links, leaks, sources = (
        line.conductances,
        losses + np.outer(line.capacities, points),
        losses * cold.temperature,
    )
    rises, entering = respond(links, leaks, sources, hot, cold)
    profile, flux = case.datum + (rises @ weights).real, (entering @ weights).real
    values = {
        "max_temperature": profile.max(),
        "min_temperature": profile.min(),
        "mean_temperature": np.average(profile, weights=line.volumes),
        "probe_temperature": np.interp(position, line.nodes, profile),
        **dict.fromkeys(("hot_side_temperature", "base_temperature"), profile[0]),
        **dict.fromkeys(("cold_side_temperature", "tip_temperature"), profile[-1]),
        **{
            f"{name}_temperature": profile[at]
            for name, at in zip(_INTERFACES, line.bounds[1:-1], strict=False)
        },
        "heat_flux": flux,
        "heat_flow": flux * case.area,
    }
    if time:
        values["heat_flux_out"] = -(
            respond(links[::-1], leaks[::-1], sources[::-1], cold, hot)[1] @ weights
        ).real
    else:
        # For one kelvin, so that these exist even where no heat flows.
        conductance = respond(links, leaks, sources, Face(hot.h or 1e40, 1.0), cold)[1][0]
        values |= {"u_value": conductance, "thermal_resistance": 1 / (conductance * case.area)}
        if case.side_loss:
            values["efficiency"] = conductance / (case.side_loss * line.nodes[-1] + cold.h)
            values["effectiveness"] = conductance / case.film
    return Field(line, profile, {name: float(value) for name, value in values.items()})


def _plate(case: Case, line: Line, cells: int, time: float) -> Field:
    """On a product mesh, each pair of lateral modes leaves one problem through the thickness."""
    layer = case.layers[0]
    reach = np.sqrt(layer.conductivity / layer.capacity * case.duration) if time else np.inf
    scale = min(layer.depth, reach, *(patch / 2 for _, patch in case.spans))
    meshes = tuple(_lateral(whole / 2, patch / 2, scale, cells / 16) for whole, patch in case.spans)
    first, second = (_modes(mesh, patch / 2) for mesh, (_, patch) in zip(meshes, case.spans, strict=True))
    # Without the uniform pair, which is solved apart.
    logs = np.log(np.add.outer(first[0], second[0]).ravel()[1:])
    # The response is smooth in the eigenvalue, so a few hundred problems stand for all the pairs.
    grid = np.linspace(logs.min(), logs.max(), 4 + int(np.ptp(logs) * cells / 16))
    points, weights = contour(time)
    sideways = layer.conductivity * np.outer(line.volumes, [0.0, *np.exp(grid)])
    responses = np.zeros_like(sideways)
    for point, weight in zip(points, weights, strict=True):
        leaks = sideways + point * line.capacities[:, None]
        rises = respond(line.conductances, leaks, np.zeros(1), Face(case.hot.h, flux=1.0), Face(case.cold.h))[
            0
        ]
        responses += (weight * rises).real
    blend = CubicSpline(grid, np.eye(len(grid)))(logs)
    at_centre, over_patch = (np.outer(first[row], second[row]).ravel() for row in (1, 2))
    centre, patch = (responses @ [each[0], *(each[1:] @ blend)] for each in (at_centre, over_patch))
    flux = case.hot.flux
    unheated = _along(replace(case, hot=replace(case.hot, flux=0.0)), line, time, 0.0).profile
    profile = unheated + flux * centre
    values = {
        "max_temperature": profile.max(),
        "mean_temperature": np.average(
            unheated + flux * at_centre[0] * responses[:, 0], weights=line.volumes
        ),
        "cold_side_temperature": profile[-1],
        "source_temperature": unheated[0] + flux * patch[0],
        "thermal_resistance": centre[0] / case.area,
    }
    return Field(line, profile, {name: float(value) for name, value in values.items()}, meshes)


def _lateral(half: float, edge: float, scale: float, cells: float) -> Array:
    """Finest at the edge of the patch, where the flux jumps."""
    scale = max(scale / 8, edge / 2000)
    inside = edge - graded(edge, scale, cells)[::-1]
    inside[0] = 0.0
    if half - edge < edge * 1e-6:
        return np.array([0.0, half])
    rest = graded(half - edge, scale, cells if half - edge > scale else 1)
    return np.concatenate([inside, edge + rest[1:]])


def _modes(nodes: Array, edge: float) -> Array:
    """Rows: each mode's eigenvalue, and its share of the source at the centre and averaged over the patch."""
    basis = Basis(MeshLine(nodes), ElementLineP2())
    stiffness, inertia = laplace.assemble(basis).toarray(), mass.assemble(basis).toarray()
    source = LinearForm(lambda v, w: v * (w.x[0] < edge)).assemble(basis)
    # Inverted about a shift in the middle of the spectrum, which keeps both of its ends accurate.
    shift = 1 / (nodes[-1] * np.diff(nodes).min())
    inverses, shapes = eigh(inertia, stiffness + shift * inertia)
    inverses, shapes = inverses[::-1], (shapes / np.sqrt(inverses))[:, ::-1]
    eigenvalues, loads = 1 / inverses - shift, source @ shapes
    eigenvalues[0] = 0.0
    return np.array([eigenvalues, loads * shapes[0], loads**2 / source.sum()])
