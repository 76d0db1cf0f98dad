"""Solves a shape with nine-node quadrilaterals, for a unit load and a unit modulus."""

from dataclasses import dataclass, replace

import numpy as np
import skfem
from numpy.typing import NDArray
from skfem.models.elasticity import linear_elasticity

from science.simulations.templates.plane_stress.shapes import Shape

Array = NDArray[np.float64]
Indices = NDArray[np.intp]

VERSION: str = skfem.__version__
# Row by row, the slopes of a quadratic edge's three shape functions at its three nodes.
_SLOPES = np.array([[-1.5, 2, -0.5], [-0.5, 0, 0.5], [0.5, -2, 1.5]])
_SIMPSON = np.array([1, 4, 1]) / 3


@dataclass(frozen=True)
class Field:
    peak_stress: float
    """Along the hole's edge, where each of these shapes has its peak."""
    rim_movement: float
    radii: list[float]
    hoop_stress: list[float]
    """Across the x axis, at those radii. It is for the plot."""
    nodes: list[list[float]]
    elements: list[list[int]]


def solve(shape: Shape, poisson_ratio: float, refinement: int) -> Field:
    grid = skfem.MeshQuad.init_tensor(*map(np.array, shape.grid(refinement)))
    centres = grid.p[:, grid.t].mean(axis=1).T
    grid = skfem.MeshQuad2.from_mesh(grid.restrict(np.flatnonzero([shape.holds(*at) for at in centres])))
    out, turn = grid.doflocs
    points = np.array([shape.place(*at) for at in grid.doflocs.T.tolist()])
    mesh = replace(grid, doflocs=np.ascontiguousarray(points.T))
    basis = skfem.Basis(mesh, skfem.ElementVector(skfem.ElementQuad2()), intorder=4)
    stiffness = linear_elasticity(poisson_ratio / (1 - poisson_ratio**2), 0.5 / (1 + poisson_ratio))

    rim, x_axis, y_axis = _line(out, 0, turn), _line(turn, 0, out), _line(turn, 1, out)
    forces = _outward_forces(points, _line(out, shape.loaded_at, turn))
    held = np.concatenate([2 * x_axis + 1, 2 * y_axis])
    moved = skfem.solve(*skfem.condense(stiffness.assemble(basis), forces.ravel(), D=held)).reshape(-1, 2)

    # The stress across an edge is known, so the strain along it gives the rest, more exactly than a gradient.
    tangent, stretch = _slopes(points, rim), _slopes(moved, rim)
    strain = (tangent * stretch).sum(axis=2) / (tangent**2).sum(axis=2)
    across = -1 if shape.loaded_at == 0 else 0
    radii, hoop = _across_x_axis(basis, moved, x_axis, poisson_ratio)
    return Field(
        float(strain.max() + poisson_ratio * across),
        float(np.hypot(*moved[rim].T).max()),
        radii.tolist(),
        hoop.tolist(),
        points.tolist(),
        mesh.dofs.element_dofs.T.tolist(),
    )


def _line(coordinate: Array, value: float, along: Array) -> Indices:
    """The nodes on one line of the grid, in order."""
    nodes = np.flatnonzero(np.abs(coordinate - value) < 1e-12)
    return nodes[np.argsort(along[nodes])]


def _edges(line: Indices) -> Indices:
    return np.column_stack([line[:-2:2], line[1::2], line[2::2]])


def _slopes(vectors: Array, line: Indices) -> Array:
    """By edge, node and component."""
    slopes: Array = _SLOPES @ vectors[_edges(line)]
    return slopes


def _outward_forces(points: Array, line: Indices) -> Array:
    """Of a unit normal traction that points away from the hole. Simpson's rule is exact for it."""
    normals = _slopes(points, line)[..., ::-1] * [1, -1]
    forces = np.zeros_like(points)
    np.add.at(forces, _edges(line), normals * _SIMPSON[:, None])
    return forces


def _across_x_axis(basis: skfem.Basis, moved: Array, x_axis: Indices, ratio: float) -> tuple[Array, Array]:
    """Position and stress, at the corners of elements that lie on it."""
    corners = basis.mesh.refdom.p
    at_corners = skfem.Basis(basis.mesh, basis.elem, quadrature=(corners, np.ones(4)))
    gradient = at_corners.interpolate(moved.ravel()).grad
    stress = (gradient[1, 1] + ratio * gradient[0, 0]) / (1 - ratio**2)
    nodes = x_axis[::2]
    return basis.mesh.doflocs[0, nodes], np.array([stress[node == basis.mesh.t.T].mean() for node in nodes])
