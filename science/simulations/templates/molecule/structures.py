"""Reads a formula or rows of atoms, and measures a geometry. Lengths are in Å."""

import math
import re
import unicodedata
from itertools import combinations
from typing import NamedTuple

from science.simulations.parameters import BadRequest, folded
from science.simulations.templates.elements import NAMES, SYMBOLS

Point = tuple[float, ...]

RADII = {"H": 0.32, "He": 0.46, "Li": 1.28, "Be": 0.98, "B": 0.84, "C": 0.75, "N": 0.71, "O": 0.64}
RADII |= {"F": 0.62, "Na": 1.55, "Mg": 1.39, "Al": 1.24, "Si": 1.14, "P": 1.09, "S": 1.04, "Cl": 1.0}
"""Covalent. They only start a relaxation and tell what is bonded."""

_BONDED = 1.3
_MAX_COORDINATE = 1000
_COMMON = {
    "H2O": "O 0 0 0; H 0.76 0.59 0; H -0.76 0.59 0",
    "H2S": "S 0 0 0; H 0.97 0.93 0; H -0.97 0.93 0",
    "CO2": "C 0 0 0; O 0 0 1.17; O 0 0 -1.17",
    "CS2": "C 0 0 0; S 0 0 1.56; S 0 0 -1.56",
    "SO2": "S 0 0 0; O 1.25 0.73 0; O -1.25 0.73 0",
    "HCN": "C 0 0 0; H 0 0 -1.07; N 0 0 1.16",
    "NH3": "N 0 0 0; H 0.94 0 0.38; H -0.47 0.81406 0.38; H -0.47 -0.81406 0.38",
    "PH3": "P 0 0 0; H 1.2 0 0.77; H -0.6 1.03923 0.77; H -0.6 -1.03923 0.77",
    "CH4": "C 0 0 0; H 0.63 0.63 0.63; H 0.63 -0.63 -0.63; H -0.63 0.63 -0.63; H -0.63 -0.63 0.63",
    "SiH4": "Si 0 0 0; H 0.86 0.86 0.86; H 0.86 -0.86 -0.86; H -0.86 0.86 -0.86; H -0.86 -0.86 0.86",
}
_NAMED = {"water": "H2O", "ammonia": "NH3", "methane": "CH4", "silane": "SiH4", "phosphine": "PH3"}
_NAMED |= {"hydrogen": "H2", "nitrogen": "N2", "oxygen": "O2", "fluorine": "F2", "chlorine": "Cl2"}
_NAMED |= {"carbon_monoxide": "CO", "carbon_dioxide": "CO2", "nitric_oxide": "NO", "hydroxyl": "OH"}
_NAMED |= {"hydrogen_fluoride": "HF", "hydrogen_chloride": "HCl", "hydrogen_cyanide": "HCN", "ozone": "O3"}
_NAMED |= {"hydrogen_sulfide": "H2S", "sulfur_dioxide": "SO2", "lithium_hydride": "LiH"}
_PART = re.compile(r"([A-Z][a-z]?)([1-9]\d?)?")


class Structure(NamedTuple):
    symbols: tuple[str, ...]
    points: tuple[Point, ...] = ()
    """Empty for a formula with no geometry built in."""
    charge: int | None = None
    """If the formula ends in a sign."""


def read_formula(text: str) -> Structure:
    plain = unicodedata.normalize("NFKC", text).replace("−", "-")
    plain = re.sub(r"[\s_^{}$·•]", "", _NAMED.get(folded(plain), plain))
    charge = {"+": 1, "-": -1}.get(plain[-1:])
    plain = plain[:-1] if charge else plain
    # A phone writes "Co" for CO and "Hcl" for HCl, and a lone atom is no molecule anyway.
    light = re.sub(r"cl|li|na|si|al|mg|be|[a-z]", lambda found: found[0].capitalize(), plain.lower())
    spellings = [symbols for symbols in map(_symbols, (plain, light)) if len(symbols) > 1]
    if not spellings:
        raise BadRequest(f"formula should name a molecule, such as N2, HCl or H2O, not “{text[:40]}”.")
    if plain.istitle() and plain.lower() == "co2":
        spellings.reverse()
    symbols = spellings[0]
    for formula, rows in _COMMON.items():
        if _symbols(formula) == symbols and not charge:
            return read_atoms(rows)
    if len(symbols) == 2 and set(symbols) <= set(RADII):
        is_multiple = set(symbols) <= {"B", "C", "N", "O", "Si", "P", "S"}
        length = max(0.75, sum(RADII[symbol] for symbol in symbols) * (0.86 if is_multiple else 1))
        return Structure(symbols, ((0.0, 0.0, 0.0), (0.0, 0.0, length)), charge)
    return Structure(symbols, (), charge)


def read_atoms(text: str) -> Structure:
    words = re.findall(r"[^\s,;()\[\]]+", text.replace("−", "-"))
    symbols, points = [], []
    for start in range(0, len(words), 4):
        name, *numbers = row = words[start : start + 4]
        try:
            point = tuple(map(float, numbers))
        except ValueError:
            point = ()
        if name.lower() not in SYMBOLS or len(point) != 3 or not all(abs(x) < _MAX_COORDINATE for x in point):
            raise BadRequest(
                f"atoms: “{' '.join(row)[:40]}” should be an element and x y z in Å, "
                "as in atoms=O 0 0 0; H 0.96 0 0; H -0.24 0.93 0."
            )
        symbols.append(SYMBOLS[name.lower()])
        points.append(point)
    if len(symbols) < 2:
        raise BadRequest("atoms needs two atoms at least, with a semicolon between them.")
    for (i, one), (j, other) in combinations(enumerate(points, start=1), 2):
        if (apart := math.dist(one, other)) < 0.5:
            raise BadRequest(f"Atoms {i} and {j} are only {apart:.2g} Å apart. Coordinates are in Å.")
    return Structure(tuple(symbols), tuple(points))


def common_formulas() -> str:
    return ", ".join(_COMMON)


def bonds(structure: Structure) -> list[tuple[int, int]]:
    symbols, points, _ = structure
    return [
        (i, j)
        for i, j in combinations(range(len(symbols)), 2)
        if math.dist(points[i], points[j]) < _BONDED * (RADII[symbols[i]] + RADII[symbols[j]]) + 0.1
    ]


def is_one_piece(structure: Structure) -> bool:
    reached, pairs = {0}, bonds(structure)
    for _ in structure.symbols:
        reached |= {atom for pair in pairs if reached.intersection(pair) for atom in pair}
    return len(reached) == len(structure.symbols)


def neighbours(structure: Structure, atom: int) -> list[int]:
    """Those bonded to it, the nearest first."""
    bonded = [i + j - atom for i, j in bonds(structure) if atom in (i, j)]
    return sorted(bonded, key=lambda other: math.dist(structure.points[atom], structure.points[other]))


def angle(end: Point, apex: Point, other: Point) -> float:
    a, b, across = math.dist(end, apex), math.dist(other, apex), math.dist(end, other)
    return math.acos(max(-1.0, min(1.0, (a * a + b * b - across * across) / (2 * a * b))))


def _symbols(formula: str) -> tuple[str, ...]:
    """Empty if it is no formula."""
    parts = _PART.findall(formula)
    if _PART.sub("", formula) or any(symbol not in NAMES for symbol, _ in parts):
        return ()
    return tuple(symbol for symbol, count in parts for _ in range(int(count or 1)))
