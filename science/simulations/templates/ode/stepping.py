"""Steps LSODA along, and restarts it wherever it could otherwise go wrong unnoticed."""

import warnings
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.integrate import LSODA
from scipy.optimize import brentq

from science.expressions.evaluate import evaluate
from science.expressions.tree import Binary, Call, Node, Number, names, walk
from science.simulations import OutOfRegime
from science.simulations.templates.ode.rates import TIME_SYMBOL
from science.simulations.templates.ode.system import System

Array = NDArray[np.float64]

MAX_EVALUATIONS = 300_000
MIN_STEPS = 100
_MAX_LANDMARKS = 400
_MAX_CREEPS, _MAX_STALLS = 100, 1500
_HUGE, _TINY = 1e100, 1e-45


class _NotReal(Exception):
    """Its argument is the state whose rate has no value."""


@dataclass(frozen=True)
class Step:
    start: float
    end: float
    origin: float
    """Each restart counts time anew, or its first tiny steps would be lost in rounding."""
    dense: Any

    def at(self, times: Array | float) -> Array:
        states: Array = self.dense(times - self.origin)
        return states


class Stepper:
    def __init__(
        self, system: System, values: Mapping[str, float], duration: float, tolerance: float
    ) -> None:
        self._system, self._duration, self._tolerance = system, duration, tolerance
        self._values = {ours: values[name] for name, ours in system.symbols.items()}
        self._symbols = [system.symbols[state] for state in system.states]
        self._evaluations = 0
        self._phases = _phases(system.rates)
        self._landmarks = [*_inner_sums(system.rates), *(_quarters(phase) for phase in self._phases)]
        self.start = np.array([values[state] for state in system.states])
        self.scales = np.where(self.start, np.abs(self.start), _TINY)
        """The size of each state so far, to a factor of 100. Its absolute tolerance follows that."""
        self._depths = np.array([self._depth(index) for index in range(len(self.start))])
        self._noise = self._rounding()

    @property
    def absolute_tolerances(self) -> Array:
        return np.asarray(self._tolerance * self._depths * self.scales + self._noise)

    def rates(self, time: float, states: Array) -> list[float]:
        self._evaluations += 1
        found = self._evaluated(self._system.rates, time, states)
        for state, rate in zip(self._system.states, found, strict=True):
            if rate != rate:
                raise _NotReal(state)
        return found

    def steps(self) -> Iterator[Step]:
        time, states, duration = 0.0, self.start, self._duration
        longest, bound, landings, stalls, creeps = duration / MIN_STEPS, duration, 0, 0, 0
        while time < duration * (1 - 1e-15):
            origin, bound = time, bound if bound > time else duration
            solver = LSODA(
                lambda since, at, origin=origin: self.rates(origin + since, at),
                0.0,
                states,
                bound - origin,
                rtol=self._tolerance,
                atol=self.absolute_tolerances,
                max_step=longest,
            )
            before = self._evaluated([*self._phases, *self._landmarks], time, states)
            while solver.status == "running":
                self._check(time, states)
                try:
                    with warnings.catch_warnings(action="ignore"):
                        solver.step()
                except _NotReal as error:
                    # It may be only a trial step that went too far, so creep up on the place.
                    bound = time + min(bound - time, longest, 10 * (solver.step_size or longest)) / 4
                    if bound - time <= 1e-14 * max(time, 1e-15 * duration):
                        raise OutOfRegime(
                            f"d{error}/dt is not a finite real number at t = {time:.5g} s, where "
                            f"{self._shown(states)}. Look for a division by 0, or a root or logarithm of a "
                            "negative value."
                        ) from None
                    break
                end = bound if solver.status == "finished" else origin + solver.t
                stalls = stalls + 1 if end - time <= 1e-13 * time else 0
                creeps += end - time <= 1e-8 * time
                if solver.status == "failed" or creeps > _MAX_CREEPS:
                    creeps = 0
                    if self._loosened(time, states):
                        break
                if solver.status == "failed" or stalls > _MAX_STALLS:
                    raise OutOfRegime(
                        f"The solution blows up, or a rate keeps jumping, at t = {time:.5g} s, where "
                        f"{self._shown(states)}. It can be followed only for a shorter duration."
                    )
                step = Step(time, end, origin, solver.dense_output())
                after = self._evaluated([*self._phases, *self._landmarks], end, solver.y)
                count = len(self._phases)
                if any(abs(a - b) > 1 for a, b in zip(before[:count], after[:count], strict=True)):
                    longest = (end - time) / 2
                    break
                if landings < _MAX_LANDMARKS and (
                    landmark := self._first(step, before[count:], after[count:])
                ):
                    bound, landings = landmark, landings + 1
                    break
                if end > time:
                    yield step
                time, states, before = end, solver.y.copy(), after
                if (np.abs(states) > 100 * self.scales).any():
                    self.scales = np.maximum(self.scales, np.abs(states))
                    break

    def _evaluated(self, nodes: Sequence[Node], time: float, states: Array) -> list[float]:
        if not nodes:
            return []
        values = self._values
        values.update(zip(self._symbols, states.tolist(), strict=True))
        values[TIME_SYMBOL] = float(time)
        return [np.nan if (value := evaluate(node, values)) is None else value for node in nodes]

    def _depth(self, index: int) -> float:
        """A state with a rate in proportion to it may all but die out and return, so is followed down."""
        states, rates = np.where(self.start, self.start * 1.1, 0.7), []
        for share in (0.0, 1e-40, 1e-20):
            states[index] = share * self.start[index]
            rates += self._evaluated([self._system.rates[index]], 0.37 * self._duration, states)
        is_proportional = self.start[index] and rates[0] == 0 and abs(rates[1]) <= 1e-19 * abs(rates[2])
        return 1e-100 if is_proportional and rates[2] else 1e-2

    def _rounding(self) -> Array:
        """A system that starts in balance has rates that are mostly rounding, which no step can follow."""
        rates, nudges = self._system.rates, np.eye(len(self.start)) * self.start * 1e-6
        centre = np.array(self._evaluated(rates, 0.0, self.start))
        terms = 1e6 * sum(np.abs(self._evaluated(rates, 0.0, self.start + each) - centre) for each in nudges)
        is_balanced = (np.abs(centre) <= 1e-4 * terms).all()
        return np.where(is_balanced & (self.start == 0), 1e-17 * terms * self._duration, 0.0)

    def _first(self, step: Step, before: Sequence[float], after: Sequence[float]) -> float | None:
        """The first landmark well inside the step. Ending a step on it reveals a pulse, however narrow."""
        found = []
        for node, a, b in zip(self._landmarks, before, after, strict=True):
            if a * b < 0:

                def value(time: float, node: Node = node) -> float:
                    return self._evaluated([node], time, step.at(time))[0]

                try:
                    found.append(float(brentq(value, step.start, step.end, xtol=1e-300, disp=False)))
                except ValueError:  # The sign changed only by rounding.
                    continue
        margin = 1e-10 * step.end
        return min((time for time in found if step.start + margin < time < step.end - margin), default=None)

    def _loosened(self, time: float, states: Array) -> bool:
        """A state that has been zero so far has no size to set its tolerance by when its rate sets in."""
        ahead = min(self._duration, 10 * time) * 1e-6
        sizes = ahead * np.abs(self._evaluated(self._system.rates, time + ahead, states))
        small = (self.start == 0) & (sizes > 100 * self.scales)
        self.scales = np.where(small, sizes, self.scales)
        return bool(small.any())

    def _check(self, time: float, states: Array) -> None:
        if not np.abs(states).max() < _HUGE:
            raise OutOfRegime(f"The solution blows up: by t = {time:.5g} s, {self._shown(states)}.")
        if self._evaluations > MAX_EVALUATIONS:
            raise OutOfRegime(
                f"{MAX_EVALUATIONS:,} evaluations of the rates reach only t = {time:.4g} s of "
                f"{self._duration:.4g} s. Shorten the duration, or smooth a rate that keeps jumping."
            )

    def _shown(self, states: Array) -> str:
        pairs = zip(self._system.states, states, strict=True)
        return ", ".join(f"{state} = {value:.3g}" for state, value in pairs) + " in SI"


def _phases(rates: Sequence[Node]) -> list[Node]:
    """The arguments of the periodic functions of time. A step must not pass over a cycle."""
    calls = [node for node in walk(*rates) if isinstance(node, Call) and node.function in ("sin", "cos")]
    return list(dict.fromkeys(call.arguments[0] for call in calls if TIME_SYMBOL in names(call)))


def _quarters(phase: Node) -> Node:
    return Call("sin", (Binary("*", Number(2.0), phase),))


def _inner_sums(rates: Sequence[Node]) -> list[Node]:
    """Pulses, kinks and poles lie where a sum under a function, a power or a division changes sign."""
    inner: list[Node] = []
    for node in walk(*rates):
        if isinstance(node, Call) and node.function != "neg":
            inner += node.arguments
        elif isinstance(node, Binary) and node.sign in "^/":
            inner += [node.right] if node.sign == "/" else [node.left, node.right]
    return list(
        dict.fromkeys(node for node in walk(*inner) if isinstance(node, Binary) and node.sign in "+-")
    )
