"""Prints the system as a script for the deck. Arena never runs it."""

from science.expressions.evaluate import number_in_si
from science.expressions.tree import Binary, Call, Name, Node, Number
from science.simulations import Setup
from science.simulations.templates.ode.system import System

_CALLS = {
    "ln": "math.log({})",
    "cot": "(1 / math.tan({}))",
    "coth": "(1 / math.tanh({}))",
    "abs": "abs({})",
    "min": "min([{}])",
    "max": "max([{}])",
    "neg": "(-{})",
}
_SCRIPT = '''\
"""In SI. y0, y1, ... are the states and c0, c1, ... the constants, each sorted by name, capitals first."""

import math

import numpy as np
from scipy.integrate import solve_ivp

{constants}


def rates(t, y):
    {states}, = y
    return [{rates}]

{stop}
path = solve_ivp(
    rates, (0, {duration!r}), {start!r}, method="LSODA", dense_output=True, events={events},
    rtol={tolerance!r}, atol={absolute!r}, max_step={longest!r},
)
times = np.union1d(path.t, np.linspace(0, path.t[-1], 100_001))
print("end", times[-1])
for index, y in enumerate(path.sol(times)):
    mean = np.trapezoid(y, times) / times[-1]
    print(f"y{{index}} final", y[-1], "max", y.max(), "min", y.min(), "mean", mean)
'''
_STOP = """
def stop(t, y):
    return y[{index}] - {target!r}


stop.terminal, stop.direction = True, {direction}
"""


def script(system: System, setup: Setup, tolerance: float, absolute: list[float], direction: int) -> str:
    """`direction` is that in which the stop value is crossed."""
    constants = {ours: setup[name] for name, ours in system.symbols.items() if name not in system.states}
    stops = [
        _STOP.format(index=system.states.index(state), target=setup[f"until_{state}"], direction=direction)
        for state in system.stops
    ]
    return _SCRIPT.format(
        constants="\n".join(f"{name} = {value!r}" for name, value in constants.items()),
        states=", ".join(system.symbols[state] for state in system.states),
        rates=", ".join(map(_python, system.rates)),
        stop="".join(stops),
        events="stop" if stops else None,
        duration=setup["duration"],
        start=[setup[state] for state in system.states],
        tolerance=tolerance,
        absolute=absolute,
        longest=setup["duration"] / 1000,
    )


def _python(node: Node) -> str:
    if isinstance(node, Name):
        return node.name
    if isinstance(node, Number):
        return repr(number_in_si(node))
    if isinstance(node, Binary):
        return f"({_python(node.left)} {node.sign.replace('^', '**')} {_python(node.right)})"
    assert isinstance(node, Call)
    form = _CALLS.get(node.function, f"math.{node.function}({{}})")
    return form.format(", ".join(map(_python, node.arguments)))
