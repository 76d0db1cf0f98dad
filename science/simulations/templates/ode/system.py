"""Which names of a request are states, rates, constants and the stop condition, and whether units agree."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import partial

from science.expressions.analysis import Analysis, Clash
from science.expressions.dimension import NONE, TIME, Dimension
from science.expressions.printing import show, show_base_units, show_dimension
from science.expressions.tree import Node, Number, names
from science.expressions.units import parse_unit
from science.simulations import BadRequest, Parameter, Parsed, Quantity, Setup
from science.simulations.parameters import folded
from science.simulations.templates.ode.rates import TIME_SYMBOL, read_rate

MAX_STATES = 12
LARGEST = 1e60
DURATION = Quantity(
    "duration",
    "how long to follow the system, from t = 0",
    "s",
    1e-18,
    1e18,
    aliases=("time", "t_end", "t_final", "end_time", "total_time", "tmax"),
)

_RATE = re.compile(r"d(\w+)/dt|(\w+)['’′]")
_NAME = re.compile(r"[^\W\d]\w{0,40}")
_STOPS = ("until_{}", "stop_{}", "{}_stop")
_STARTS = ("{}0", "{}_0", "{}_initial", "initial_{}")


def parameters_of(given: Mapping[str, str]) -> list[Parameter]:
    rates = [match[1] or match[2] for name in given if (match := _RATE.fullmatch(name))]
    states = list(dict.fromkeys(rates))
    if not 0 < len(states) <= MAX_STATES:
        raise BadRequest(f"ode needs from 1 to {MAX_STATES} rates, as in x=1m k=2/s dx/dt=-k*x duration=3s.")
    parameters: list[Parameter] = []
    for state in states:
        # With x given too, x0 is a constant of its own.
        starts = () if state in given else tuple(form.format(state) for form in _STARTS)
        if not any(name in given for name in (state, *starts)):
            raise BadRequest(f"{state} has a rate and no starting value. Give it with its unit: {state}=…")
        parameters.append(Quantity(state, "a starting value", None, -LARGEST, LARGEST, aliases=starts))
        stop, *others = (form.format(state) for form in _STOPS)
        if any(name in given for name in (stop, *others)):
            parameters.append(Quantity(stop, "where to stop", None, -LARGEST, LARGEST, aliases=tuple(others)))
    taken = {name for each in parameters for name in (each.name, *each.aliases)}
    constants = [
        name
        for name in given
        if name not in taken
        and not _RATE.fullmatch(name)
        and folded(name) not in (DURATION.name, *DURATION.aliases)
    ]
    for name in (*states, *constants):
        if name == "t" or folded(name) in (DURATION.name, *DURATION.aliases):
            raise BadRequest(f"{name} is kept for the time, which runs from 0 to the duration: duration=10s.")
        if name in ("until", "stop") or name.startswith("until_"):
            raise BadRequest(f"To stop when a state reaches a value, write until_{states[0]}=VALUE.")
        if not _NAME.fullmatch(name):
            raise BadRequest(f"“{name[:40]}” cannot be a name. Write a rate as dx/dt=… or x'=…")
    symbols = _symbols(states, constants)
    return [
        *parameters,
        *(Quantity(name, "a constant", None, -LARGEST, LARGEST) for name in constants),
        *(
            Parsed(
                f"d{state}/dt",
                "a rate",
                partial(read_rate, f"d{state}/dt", symbols),
                aliases=tuple(state + mark for mark in "'’′"),
            )
            for state in states
        ),
        DURATION,
    ]


def _symbols(states: Iterable[str], constants: Iterable[str]) -> dict[str, str]:
    """Sorted, so that the order of a request does not matter."""
    groups = (("y", states), ("c", constants))
    return {name: f"{letter}{at}" for letter, group in groups for at, name in enumerate(sorted(group))}


@dataclass(frozen=True)
class System:
    states: list[str]
    symbols: dict[str, str]
    """Our name for each state and constant."""
    rates: list[Node]
    stops: list[str]
    """The states that have a stop condition."""

    @classmethod
    def of(cls, setup: Setup) -> "System":
        states = sorted(match[1] for name in setup.values if (match := _RATE.fullmatch(name)))
        stops = [state for state in states if f"until_{state}" in setup]
        others = {*states, *(f"until_{state}" for state in stops), DURATION.name}
        symbols = _symbols(states, (name for name in setup.dimensions if name not in others))
        return cls(states, symbols, [setup[f"d{state}/dt"].tree for state in states], stops)

    def unused(self) -> list[str]:
        used = names(*self.rates)
        return [name for name, ours in self.symbols.items() if ours not in used and name not in self.states]

    def check_units(self, setup: Setup) -> None:
        known = {TIME_SYMBOL: TIME, **{ours: setup.dimensions[name] for name, ours in self.symbols.items()}}
        spelled = {ours: name for name, ours in self.symbols.items()}
        for state, rate in zip(self.states, self.rates, strict=True):
            analysis, wanted = Analysis(known), setup.dimensions[state] / TIME
            found = analysis.of(rate)
            if analysis.clashes:
                raise BadRequest(f"In d{state}/dt, {_described(analysis.clashes[0], spelled)}.")
            if found is None:
                raise BadRequest(f"In d{state}/dt, a quantity with a unit needs a plain number as its power.")
            if found != wanted and rate != Number(0.0):
                raise BadRequest(
                    f"d{state}/dt must be {_in(wanted)}, since {state} is {_in(setup.dimensions[state])}, "
                    f"but {show(rate, spelled)[:120]} is {_in(found)}. Every value needs its unit, even 0."
                )
        if len(self.stops) > 1:
            raise BadRequest(f"Give one stop condition, and not one for each of {', '.join(self.stops)}.")
        for state in self.stops:
            if setup.dimensions[f"until_{state}"] != setup.dimensions[state]:
                raise BadRequest(f"until_{state} must be {_in(setup.dimensions[state])}, as {state} is.")


def si_unit(dimension: Dimension) -> str:
    """A spelling that reads back as the same unit."""
    if dimension == NONE:
        return ""
    for text in (show_dimension(dimension), show_base_units(dimension)):
        for unit in parse_unit(text)[:1]:
            if unit.dimension == dimension and abs(unit.scale - 1) < 1e-12 and not unit.offset:
                return text
    raise BadRequest(f"A state cannot be in {show_base_units(dimension)}.")


def _in(dimension: Dimension) -> str:
    return "a pure number" if dimension == NONE else f"in {show_dimension(dimension)}"


def _described(clash: Clash, spelled: Mapping[str, str]) -> str:
    right = f"{show(clash.right, spelled)[:80]} is {_in(clash.found)}"
    if clash.left is not None:
        return (
            f"the terms do not match: {show(clash.left, spelled)[:80]} is {_in(clash.expected)} and {right}"
        )
    place = "an exponent" if clash.place == "exponent" else f"the argument of {clash.place}"
    return f"{place} must be a pure number, but {right}"
