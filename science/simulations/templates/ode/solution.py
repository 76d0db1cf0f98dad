"""Integrates a set-up, and writes its deck, plot and notes."""

import numpy as np
import scipy

from science.simulations import Curve, Plot, Setup, Solution, Workbench
from science.simulations.templates.ode.errors import COARSE, FINE, drift, swings
from science.simulations.templates.ode.path import Path
from science.simulations.templates.ode.script import script
from science.simulations.templates.ode.system import System, si_unit

_BINS = 150


def solution(setup: Setup, bench: Workbench, fine: bool) -> Solution:
    system, tolerance = System.of(setup), FINE if fine else COARSE
    path = Path(system, setup.values, tolerance)
    direction = 0
    for state in system.stops:
        direction = int(
            np.sign(path.at(path.end) - path.at(path.end * (1 - 1e-6)))[system.states.index(state)]
        )
    bench.write(
        "system.py", script(system, setup, tolerance, path.stepper.absolute_tolerances.tolist(), direction)
    )
    errors: dict[str, float] = {}
    if fine:
        extra = swings(system, setup)
        errors = {
            name: float(each + extra.get(name, 0.0)) for name, each in drift(system, setup, path).items()
        }
    notes = ["The equations are taken as written: their units are checked, and their physics is not."]
    if unused := system.unused():
        notes.append(f"No rate uses {', '.join(unused)}.")
    return Solution(path.outputs(), _plot(system, setup, path), scipy.__version__, errors, notes=notes)


def _plot(system: System, setup: Setup, path: Path) -> Plot:
    units = [si_unit(setup.dimensions[state]) for state in system.states]
    is_mixed = len(set(units)) > 1
    edges = np.unique(np.searchsorted(path.times, np.linspace(0, path.end, _BINS, endpoint=False)))
    bins = [each for each in np.split(np.arange(len(path.times)), edges) if len(each)]
    curves = []
    for state, unit, values in zip(system.states, units, path.states, strict=True):
        # The highest and lowest point of each stretch, so that fast cycles keep their envelope.
        tips = [each[pick(values[each])] for each in bins for pick in (np.argmin, np.argmax)]
        kept = np.unique([0, *tips, len(values) - 1])
        size = (np.abs(values).max() or 1.0) if is_mixed else 1.0
        label = f"{state} / {size:.3g} {unit}".strip() if is_mixed else state
        curves.append(Curve(label, path.times[kept].tolist(), (values[kept] / size).tolist()))
    y_label = "share of the largest value" if is_mixed else f"value ({units[0]})" if units[0] else "value"
    return Plot("The states over time", "time (s)", y_label, curves)
