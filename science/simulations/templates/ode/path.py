"""One integration, and the values that are read from it."""

from bisect import bisect_left
from collections.abc import Mapping
from dataclasses import replace

import numpy as np
from scipy.optimize import brentq, minimize_scalar

from science.simulations import OutOfRegime
from science.simulations.templates.ode.stepping import Array, Step, Stepper
from science.simulations.templates.ode.system import System

_NODES, _WEIGHTS = np.polynomial.legendre.leggauss(5)
_SHARES = np.append((_NODES + 1) / 2, 1.0)
_PEAKS_REFINED = 4


class Path:
    def __init__(self, system: System, values: Mapping[str, float], tolerance: float) -> None:
        self._system = system
        self.stepper = Stepper(system, values, values["duration"], tolerance)
        self._steps: list[Step] = []
        self._follow(values)
        self._ends = [step.end for step in self._steps]
        self.end = self._ends[-1]
        grids = [_grid(step) for step in self._steps]
        samples = np.stack([step.at(grid) for step, grid in zip(self._steps, grids, strict=True)], axis=1)
        self.times: Array = np.concatenate([[0.0], *grids])
        self.states: Array = np.column_stack([self.stepper.start, samples.reshape(len(samples), -1)])
        widths = np.array([step.end - step.start for step in self._steps])
        self._means = samples[:, :, :-1] @ _WEIGHTS @ widths / (2 * widths.sum())
        for state in system.stops:
            self._refuse_grazing(state, values[f"until_{state}"])

    def at(self, time: float) -> Array:
        return self._steps[min(bisect_left(self._ends, time), len(self._ends) - 1)].at(time)

    def outputs(self) -> dict[str, float]:
        found = {"stop_time": self.end} if self._system.stops else {}
        for index, state in enumerate(self._system.states):
            found[f"{state}_final"] = float(self.states[index, -1])
            found[f"{state}_max"] = self._extreme(index, 1)
            found[f"{state}_min"] = self._extreme(index, -1)
            found[f"{state}_mean"] = float(self._means[index])
        return found

    def _follow(self, values: Mapping[str, float]) -> None:
        if not self._system.stops:
            self._steps += self.stepper.steps()
            return
        state = self._system.stops[0]
        index, target = self._system.states.index(state), values[f"until_{state}"]
        # Zero for a state that starts on its target, as a ball on the ground. Its return is what counts.
        side = np.sign(values[state] - target)
        for step in self.stepper.steps():
            earlier, grid = step.start, _grid(step)
            for time, gap in zip(grid, step.at(grid)[index] - target, strict=True):
                if side * gap < 0:
                    self._steps.append(replace(step, end=_crossing(step, index, target, earlier, time)))
                    return
                earlier, side = time, side or (np.sign(gap) if abs(gap) > 1e-12 * abs(target) else 0)
            self._steps.append(step)
        raise OutOfRegime(
            f"{state} does not pass {target:.5g} within the duration of {values['duration']:.5g} s, and ends "
            f"at {step.at(step.end)[index]:.5g} (in SI). A longer duration may reach it."
        )

    def _refuse_grazing(self, state: str, target: float) -> None:
        gaps = np.abs(self.states[self._system.states.index(state), :-1] - target)
        before, middle, after = gaps[:-2], gaps[1:-1], gaps[2:]
        close = (middle < before) & (middle <= after) & (2 * middle < np.maximum(before, after))
        if close.any():
            time = self.times[1 + close.argmax()]
            raise OutOfRegime(f"{state} only grazes its stop value at t = {time:.5g} s, so it may not stop.")

    def _extreme(self, index: int, sign: int) -> float:
        heights, times = sign * self.states[index], self.times
        padded = np.pad(heights, 1, constant_values=-np.inf)
        peaks = np.flatnonzero((heights >= padded[:-2]) & (heights > padded[2:]))
        # Peaks of nearly one height must be ranked by their tops, and not by where the samples fell.
        inner = np.clip(peaks, 1, len(times) - 2)
        with np.errstate(all="ignore"):
            left, right = times[inner] - times[inner - 1], times[inner + 1] - times[inner]
            rise = (heights[inner] - heights[inner - 1]) / left
            bend = ((heights[inner + 1] - heights[inner]) / right - rise) / (left + right)
            gains = np.nan_to_num(-((rise + bend * left) ** 2) / (4 * bend), posinf=0, neginf=0)
        best = heights.max()
        for peak in peaks[np.argsort(heights[peaks] + gains * (inner == peaks))[-_PEAKS_REFINED:]]:
            start, end = times[max(peak - 1, 0)], times[min(peak + 1, len(times) - 1)]

            def depth(share: float, start: float = start, end: float = end) -> float:
                return float(-sign * self.at(start + share * (end - start))[index])

            best = max(best, -minimize_scalar(depth, bounds=(0, 1), options={"xatol": 1e-7}).fun)
        return float(sign * best)


def _grid(step: Step) -> Array:
    return np.asarray(step.start + (step.end - step.start) * _SHARES)


def _crossing(step: Step, index: int, target: float, start: float, end: float) -> float:
    try:
        return float(brentq(lambda time: step.at(time)[index] - target, start, end, xtol=1e-300, disp=False))
    except ValueError:  # It is at the start, to within rounding.
        return start
