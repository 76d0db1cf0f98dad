"""Solves a set-up, bounds the errors that two meshes do not show, and writes the deck and the plot."""

import json
from collections.abc import Mapping
from dataclasses import asdict
from importlib.metadata import version
from itertools import pairwise

import numpy as np

from science.simulations import Curve, Plot, Setup, Solution, Workbench
from science.simulations.templates.conduction import regime
from science.simulations.templates.conduction.case import Case, case_of
from science.simulations.templates.conduction.fields import Field, field_of
from science.simulations.templates.conduction.line import contour

_FINE, _COARSE, _ROUGH = 64, 32, 16
_EARLIER = (1e-4, 1e-3, 0.003, 0.01, 0.03, 0.1, 0.2, 0.5)
_PLOTTED = (0.01, 0.1, 0.5)
_FLOWS = ("heat_flux", "heat_flux_out", "heat_flow")


def solution(setup: Setup, bench: Workbench, fine: bool) -> Solution:
    case = case_of(setup)
    field = _solved(setup, _FINE if fine else _COARSE)
    if not fine:
        return Solution(field.values, _plot(case, field, {}), version("scikit-fem"))
    earlier = {share: field_of(case, _ROUGH, share * case.duration) for share in _EARLIER if case.duration}
    extremes = _extremes(case, [field, *earlier.values()])
    notes = regime.melting(setup, extremes)
    cooled = field.profile.max() if case.side_loss else field.profile[-1]
    notes += regime.idealisations(case, field.profile[0], cooled)
    rough = _solved(setup, _ROUGH).values
    errors = _mesh_errors(case, field, _solved(setup, _COARSE).values, rough)
    if case.side_loss:
        errors = {name: error + _fin_error(setup, case, field, name) for name, error in errors.items()}
    drifts = regime.property_drifts(setup, extremes)
    for name, factor in drifts.items():
        ends = [_solved(setup.moved({name: setup[name] * factor**power}), _ROUGH).values for power in (1, -1)]
        errors = {
            key: error + max(abs(end[key] - rough[key]) for end in ends) for key, error in errors.items()
        }
    if drifts:
        notes.append(
            f"Our table is for room temperature, so the error bar lets {', '.join(drifts)} be off by a "
            f"factor of up to {max(drifts.values()):.2f}. State values for this temperature to narrow it."
        )
    bench.write("conduction.json", _deck(setup, case, field))
    return Solution(field.values, _plot(case, field, earlier), version("scikit-fem"), errors, notes=notes)


def _solved(setup: Setup, cells: int) -> Field:
    case = case_of(setup)
    return field_of(case, cells, case.duration, setup.values.get("position", 0.0))


def _extremes(case: Case, fields: list[Field]) -> regime.Extremes:
    extremes = []
    for layer in range(len(case.layers)):
        bounds = [list(pairwise(field.line.bounds))[layer] for field in fields]
        parts = [field.profile[start : end + 1] for field, (start, end) in zip(fields, bounds, strict=True)]
        # The far corners of a plate are near the datum, and a transient starts there.
        found = np.concatenate([*parts, [case.datum] if case.duration or case.spans else []])
        extremes.append((float(found.min()), float(found.max())))
    return extremes


def _mesh_errors(
    case: Case, field: Field, coarse: Mapping[str, float], rough: Mapping[str, float]
) -> dict[str, float]:
    """A third mesh and a floor, for where errors of opposite signs make the first two agree by chance."""
    is_exact = case.geometry == "wall" and not case.duration
    floor = 1e-9 if is_exact else 1e-4
    flux = max(abs(field.values.get(name, 0.0)) for name in ("heat_flux", "heat_flux_out"))
    sizes = dict(zip(_FLOWS, (flux, flux, flux * case.area), strict=True))
    span = float(np.abs(field.profile - case.datum).max())
    errors = {}
    for name, value in field.values.items():
        size = span if name.endswith("temperature") else sizes.get(name, abs(value))
        errors[name] = abs(coarse[name] - rough[name]) / 4 + floor * size
    if case.duration:
        # A flux that has died away is the difference of terms of this size, in the inverse transform.
        stored = field.line.capacities @ np.abs(field.profile - case.datum) / case.duration
        for name in errors.keys() & _FLOWS:
            noise = 1e-10 * (stored + span * np.sqrt(case.side_loss * case.layers[0].conductivity))
            errors[name] += float(noise) * (case.area if name == "heat_flow" else 1.0)
    return errors


def _fin_error(setup: Setup, case: Case, field: Field, name: str) -> float:
    """A real fin's surface is cooler than its core, which changes results by less than its Biot number."""
    share, value, conductivity = regime.biot(case), field.values[name], case.layers[0].conductivity
    excess = float(np.abs(np.append(field.profile, case.datum) - case.cold.temperature).max())
    if name in ("max_temperature", "min_temperature") and "width" in setup:
        # These are at points, and the edges of a wide fin are cooler than its middle.
        narrow, wide = sorted((setup["thickness"], setup["width"]))
        share += min(case.film * wide / (2 * conductivity), narrow / wide + np.sqrt(share))
    if name.endswith("temperature"):
        return float(share * excess)
    if name in _FLOWS and case.duration:
        steady = min(
            np.sqrt(case.side_loss * conductivity), case.side_loss * case.layers[0].depth + case.film
        )
        return float(share * max(abs(value), steady * excess * (case.area if name == "heat_flow" else 1.0)))
    return share * abs(value)


def _deck(setup: Setup, case: Case, field: Field) -> str:
    deck = {
        "inputs in SI": setup.values,
        "model": asdict(case),
        "linear elements along the heat flow, nodes in m": field.line.nodes.tolist(),
        "quadratic elements from the middle of a plate, nodes in m": [
            each.tolist() for each in field.lateral
        ],
        "steps: Laplace points in 1/s and their weights": [
            [point.real, point.imag, weight.real, weight.imag]
            for point, weight in zip(*contour(case.duration), strict=True)
        ],
    }
    return (
        "{\n" + ",\n".join(f"{json.dumps(key)}: {json.dumps(each)}" for key, each in deck.items()) + "\n}\n"
    )


def _plot(case: Case, field: Field, earlier: Mapping[float, Field]) -> Plot:
    shown = {share: each for share, each in earlier.items() if share in _PLOTTED} | {1.0: field}
    curves = []
    for share, each in shown.items():
        line = each.line
        kept = np.union1d(np.linspace(0, len(line.nodes) - 1, 120).astype(int), line.bounds)
        label = f"after {share * case.duration:.3g} s" if case.duration else "steady"
        curves.append(Curve(label, (line.nodes[kept] * 1e3).tolist(), (each.profile[kept] - 273.15).tolist()))
    title, start = {
        "wall": ("through the wall", "hot side"),
        "fin": ("along the fin", "base"),
        "plate": ("under the middle of the source", "heated face"),
    }[case.geometry]
    return Plot(f"Temperature {title}", f"distance from the {start} (mm)", "temperature (°C)", curves)
