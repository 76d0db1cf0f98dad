"""The errors that the difference between two final values can miss."""

import numpy as np

from science.simulations import OutOfRegime, Setup
from science.simulations.templates.ode.path import Path
from science.simulations.templates.ode.system import System

FINE, COARSE = 1e-11, 1e-8

_FLOOR = 1e-8
_LOST = 0.01
# Uneven, so that no period fits them all.
_INSIDE = (0.0, 0.11, 0.26, 0.37, 0.5, 0.59, 0.76, 0.9, 1.0)


def drift(system: System, setup: Setup, path: Path) -> dict[str, float]:
    """Compares whole paths, since two that have parted can still end together by chance."""
    # The nudge exposes a start that is balanced only by rounding, as a pendulum's upside down.
    moving = [state for state in system.states if state not in system.stops]
    nudged = {state: setup[state] * (1 + 1e-14 * (1 + at)) for at, state in enumerate(moving)}
    other = Path(system, {**setup.values, **nudged}, FINE * 30)
    picks = np.unique(np.linspace(0, len(path.times) - 1, 500).astype(int))
    times = np.minimum(path.times[picks], other.end)
    gaps = np.abs(np.array([path.at(time) - other.at(time) for time in times])).T
    sizes = np.abs(path.states).max(axis=1)
    started = path.stepper.start != 0
    # In a system at rest, a state that starts from zero is nothing but rounding.
    at_rest = started.any() and (np.ptp(path.states, axis=1) < 1e-10 * sizes)[started].all()
    lost = (gaps > _LOST * sizes[:, None])[started if at_rest else slice(None)].any(axis=0)
    if lost.any():
        raise OutOfRegime(
            f"From t = {times[lost.argmax()]:.3g} s the solution depends on rounding, as a chaotic or "
            "unstable one does. It can be followed only for a shorter duration."
        )
    ours, theirs = path.outputs(), other.outputs()
    errors = {name: 2 * abs(value - theirs[name]) for name, value in ours.items()}
    late = times >= 0.9 * times[-1]
    for index, state in enumerate(system.states):
        for kind in ("max", "min", "mean"):
            errors[f"{state}_{kind}"] += gaps[index].max() + _FLOOR * max(
                sizes[index], path.stepper.scales[index]
            )
        errors[f"{state}_final"] += (
            gaps[index, late].max()
            + _FLOOR * np.abs(path.states[index, path.times >= 0.9 * path.end]).max()
            + 1000 * path.stepper.absolute_tolerances[index]
        )
    for state in system.stops:
        speeds = np.abs(path.at(path.end) - path.at(path.end * (1 - 1e-6))) / (path.end * 1e-6)
        speed, slack = speeds[system.states.index(state)], errors[f"{state}_final"]
        if slack >= _LOST * path.end * speed:
            raise OutOfRegime(f"{state} only creeps up to its stop value, so it has no definite stop time.")
        errors["stop_time"] += slack / speed
        for name, each in zip(system.states, speeds, strict=True):
            for kind in ("final", "max", "min"):
                if abs(ours[f"{name}_{kind}"] - ours[f"{name}_final"]) <= each * errors["stop_time"]:
                    errors[f"{name}_{kind}"] += each * errors["stop_time"]
    return errors


def swings(system: System, setup: Setup) -> dict[str, float]:
    """How much further an output moves inside an input's range than at its ends, as a phase can make it."""
    extra: dict[str, float] = {}
    for name, (low, high) in setup.ranges.items():
        moved = ({**setup.values, name: low + share * (high - low)} for share in _INSIDE)
        runs = [Path(system, values, COARSE).outputs() for values in moved]
        for output in runs[0]:
            values = np.array([run[output] for run in runs])
            jumps, shifts = np.diff(values), np.abs(values - values[len(values) // 2])
            # The margin for what lies between the samples fades to nothing for a mere ripple of rounding.
            margin = min(np.abs(jumps).max(), 10 * max(min(jumps.max(), -jumps.min()), 0))
            extra[output] = extra.get(output, 0.0) + float(shifts.max() - shifts[[0, -1]].max() + margin)
    return extra
