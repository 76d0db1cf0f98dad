"""Meshes a beam with 20-node bricks, and writes CalculiX's input.

x runs along the beam from the most stressed section, y across its width and z along the load. A quarter of
the section is meshed, with symmetry in y and antisymmetry in z, so the only modes are those of bending along
the load. A simply supported beam is cut at its middle as well.

The units make the length, EI, the mass per length and the load 1. CalculiX reads 20 characters of a number
and prints 7 digits, and this way a MEMS lever and a girder look alike to it.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, product

Node = tuple[int, int, int]
"""Counted in half elements."""

_RING = ((0, 0), (2, 0), (2, 2), (0, 2))
_MIDDLES = ((1, 0), (2, 1), (1, 2), (0, 1))
_BRICK = [
    (i, j, k)
    for points, k in ((_RING, 0), (_RING, 2), (_MIDDLES, 0), (_MIDDLES, 2), (_RING, 1))
    for i, j in points
]


@dataclass(frozen=True)
class Model:
    is_cantilever: bool
    width: float
    height: float
    poisson_ratio: float
    fine: bool
    firm: bool = False
    """Every point of the support's face is held. Otherwise it may contract and curl, as a beam does."""

    @property
    def span(self) -> float:
        return 1.0 if self.is_cantilever else 0.5

    @cached_property
    def edges(self) -> tuple[list[float], list[float], list[float]]:
        """Of the elements. They crowd towards x = 0, where a firm clamp disturbs the bending."""
        along, across = (16, 3) if self.fine else (8, 2)
        return (
            [self.span * (i / along) ** 2 for i in range(along + 1)],
            [self.width / 2 * (1 - (1 - j / across) ** 1.5) for j in range(across + 1)],
            [0.0, self.height / 4, self.height / 2],
        )

    @cached_property
    def cells(self) -> list[Node]:
        """The first corner of each element."""
        along, across, up = (range(0, 2 * len(edges) - 2, 2) for edges in self.edges)
        return list(product(along, across, up))

    @cached_property
    def numbers(self) -> dict[Node, int]:
        nodes = sorted({node for cell in self.cells for node in _nodes_of(cell)})
        return {node: number for number, node in enumerate(nodes, 1)}

    def position(self, node: Node) -> list[float]:
        return [(at[i // 2] + at[(i + 1) // 2]) / 2 for at, i in zip(self.edges, node, strict=True)]

    def face(self, *, loaded: bool) -> dict[Node, float]:
        """The nodes of the loaded or the supported section, each with its share of an even traction."""
        i = 2 * len(self.edges[0]) - 2 if loaded == self.is_cantilever else 0
        shares: dict[Node, float] = defaultdict(float)
        for (j, (y0, y1)), (k, (z0, z1)) in product(*(enumerate(pairwise(at)) for at in self.edges[1:])):
            area = 4 * (y1 - y0) * (z1 - z0) / (self.width * self.height)
            for points, weight in ((_MIDDLES, 1 / 3), (_RING, -1 / 12)):
                for dj, dk in points:
                    shares[i, 2 * j + dj, 2 * k + dk] += weight * area
        return shares


def deck(model: Model, heading: str) -> str:
    return "\n".join([f"** {heading}", *_mesh(model), *_supports(model), *_steps(model), ""])


def _nodes_of(cell: Node) -> list[Node]:
    return [(cell[0] + i, cell[1] + j, cell[2] + k) for i, j, k in _BRICK]


def _row(*fields: float) -> str:
    return ",".join(f"{field:.13g}" for field in fields)


def _mesh(model: Model) -> Iterator[str]:
    yield "*NODE,NSET=NALL"
    for node, number in model.numbers.items():
        yield _row(number, *model.position(node))
    yield "*ELEMENT,TYPE=C3D20R,ELSET=EALL"
    for number, cell in enumerate(model.cells, 1):
        nodes = [model.numbers[node] for node in _nodes_of(cell)]
        yield f"{_row(number, *nodes[:15])},\n{_row(*nodes[15:])}"
    area = model.width * model.height
    yield f"*MATERIAL,NAME=SOLID\n*ELASTIC\n{_row(12 / (area * model.height**2), model.poisson_ratio)}"
    yield f"*DENSITY\n{_row(1 / area)}\n*SOLID SECTION,ELSET=EALL,MATERIAL=SOLID"


def _supports(model: Model) -> Iterator[str]:
    held = model.face(loaded=False)
    yield "*BOUNDARY"
    for node, number in model.numbers.items():
        i, j, k = node
        is_firm = model.firm and node in held
        fixed = (i == 0 or k == 0, j == 0 or k == 0 or (is_firm and model.is_cantilever), is_firm)
        yield from (_row(number, axis, axis) for axis, is_fixed in enumerate(fixed, 1) if is_fixed)
    if not model.firm:
        yield f"** The support holds the mean deflection of its face.\n*EQUATION\n{len(held)}"
        yield from (_row(model.numbers[node], 3, share) for node, share in held.items())


def _steps(model: Model) -> Iterator[str]:
    yield "*STEP\n*FREQUENCY\n1\n*END STEP\n*STEP\n*STATIC\n*CLOAD"
    for node, share in model.face(loaded=True).items():
        yield _row(model.numbers[node], 3, share * model.span / 4)
    yield "*NODE PRINT,NSET=NALL\nU\n*EL PRINT,ELSET=EALL\nS\n*END STEP"
