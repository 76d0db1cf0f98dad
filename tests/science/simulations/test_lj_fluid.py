import pytest

from science.simulations import BadRequest, OutOfRegime
from science.simulations.catalogue import template_named
from tests.support.solvers import run, setup_of

FLUID = template_named("lj_fluid")


def test_the_example_is_a_liquid_and_holds_in_a_job():
    done = run(f"lj_fluid {FLUID.example}", in_job=True)
    energy = done.results["potential_energy"]
    assert energy.value + energy.error < -5
    assert 0 < energy.numerical < 0.05
    assert str(done.seed) in done.deck["in.lammps"]
    (curve,) = done.plot.curves
    height, distance = max(zip(curve.y, curve.x, strict=True))
    assert 2.3 < height < 3.1
    assert distance == pytest.approx(1.09, abs=0.05)


@pytest.mark.parametrize(
    ("params", "reason"),
    [
        ("T=1 rho=0.3", "two-phase"),
        ("T=0.85 rho=0.012", "two-phase"),
        ("T=0.85 rho=0.76", "two-phase"),
        ("T=0.85 rho=0.8±0.05", "two-phase"),
        ("T=0.8 rho=1", "solid"),
        ("T=0.5 rho=0.8", "triple point"),
        ("T=1.33 rho=0.31", "critical point"),
    ],
)
def test_it_declines(params, reason):
    with pytest.raises(OutOfRegime, match=reason):
        FLUID.admit(setup_of(f"lj_fluid {params}"))


@pytest.mark.parametrize(
    ("temperature", "vapour", "liquid"),
    [(0.7, 0.0019956, 0.84341), (1, 0.029556, 0.70094), (1.2, 0.1, 0.5633)],
)
def test_nists_saturated_phases_are_admitted(temperature, vapour, liquid):
    for density in (vapour, liquid):
        FLUID.admit(setup_of(f"lj_fluid T={temperature} rho={density}"))


@pytest.mark.parametrize("params", ["T=120K rho=0.8", "T=120 rho=0.8", "T=1 rho=-1", "T=1"])
def test_bad_input_is_refused(params):
    with pytest.raises(BadRequest):
        setup_of(f"lj_fluid {params}")
