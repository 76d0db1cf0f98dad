"""The `ode` template."""

from collections.abc import Mapping, Sequence

from science.simulations import Output, Parameter, Parsed, Quantity, Setup, Solution, Solver, Template
from science.simulations.templates.ode.system import DURATION, LARGEST, System, parameters_of, si_unit
from science.simulations.workbench import Workbench

_KINDS = {
    "final": "at the end",
    "max": "at its highest",
    "min": "at its lowest",
    "mean": "averaged over time",
}
_STOP_TIME = Output("stop_time", "when the stop condition is first met", "s", needs="a stop, as until_x=0m")


class Ode(Template):
    name = "ode"
    has_free_names = True
    summary = "Any system of first-order differential equations, with your own names and units"
    solver = Solver("SciPy", "Install it with `pip install scipy`.", modules=("scipy",))
    # These only show the form. The request chooses the names.
    parameters = (
        Quantity("x", "each state's starting value, under any name but t", None, -LARGEST, LARGEST),
        Parsed("dx/dt", "each state's rate: a formula of states, constants and t", len, aliases=("x'",)),
        Quantity("k", "each constant, under any name", None, -LARGEST, LARGEST, optional=True),
        DURATION,
        Quantity(
            "until_x", "stop when this state reaches this value", None, -LARGEST, LARGEST, optional=True
        ),
    )
    outputs = (*(Output(f"x_{kind}", f"each state {how}", "") for kind, how in _KINDS.items()), _STOP_TIME)
    example = "x=1m v=0m/s k=4N/m m=1kg dx/dt=v dv/dt=-k*x/m duration=10s x_max<1.1m"
    cues = (
        r"\bd\w{1,12} ?/ ?dt\b|differential equation|\bODEs?\b|(?:damped|harmonic) oscillat|mass.spring"
        r"|spring.mass|\bR?LC circuit|\bRC (?:circuit|decay|time)|(?:first|second).order (?:kinetics|reaction"
        r"|decay)|rocket equation|law of cooling|logistic growth|lotka|\bSE?IR model|terminal velocity"
    )

    def parameters_for(self, given: Mapping[str, str]) -> Sequence[Parameter]:
        return parameters_of(given)

    def outputs_for(self, setup: Setup) -> Sequence[Output]:
        system = System.of(setup)
        outputs = [
            Output(f"{state}_{kind}", f"{state} {how}", si_unit(setup.dimensions[state]))
            for state in system.states
            for kind, how in _KINDS.items()
        ]
        return [*outputs, _STOP_TIME] if system.stops else outputs

    def admit(self, setup: Setup) -> None:
        System.of(setup).check_units(setup)
        self.outputs_for(setup)

    def solve(self, setup: Setup, bench: Workbench, fine: bool) -> Solution:
        from science.simulations.templates.ode.solution import solution

        return solution(setup, bench, fine)
