import re

import pytest

from science.simulations import BadRequest
from science.simulations.runs import Ending
from science.simulations.templates.beam import Beam
from tests.support.solvers import results, run, setup_of

BAR = "beam support=cantilever length=1m width=40mm height=20mm"
STIFF = "E=200GPa nu=0.3"


def test_the_example_holds_under_the_limits_of_a_job():
    done = run(f"beam {Beam.example}", in_job=True)
    deflection = done.results["max_deflection"]
    assert deflection.value + deflection.error < 5e-3
    assert re.fullmatch(r"CalculiX \d\.\d+", done.solver)
    assert "length = 1.0" in done.deck["beam.inp"]
    assert min(done.plot.curves[0].y) == pytest.approx(-deflection.value * 1e3, rel=0.01)
    assert any(re.search(r"own weight.* 6\d\d µm", note) for note in done.notes)


def test_without_a_density_there_is_no_frequency():
    assert set(results(f"{BAR} {STIFF} load=10N")) == {"max_deflection", "max_stress"}


def test_no_load_leaves_the_frequencies_and_a_narrow_beam_sways_first():
    done = run(f"beam support=pinned span=2m b=20mm h=60mm {STIFF} rho=7.8g/cm3 force=0")
    found = done.results
    assert found["max_deflection"].value == found["max_stress"].value == 0
    assert found["first_frequency"].value == pytest.approx(3 * found["lowest_frequency"].value, rel=0.01)
    assert any("sideways" in note for note in done.notes)


def test_an_uncertain_load_widens_the_error_bar():
    stress = results(f"{BAR} {STIFF} load=-100±10N")["max_stress"]
    assert stress.uncertainty == pytest.approx(0.1 * stress.value, rel=0.01)


def test_the_error_bar_holds_the_elastica():
    # At PL²/EI = 0.25 the elastica's tip is down by 0.08275 L, where the linear one is down by 0.08333 L.
    tip = results("beam support=cantilever L=1m b=12mm h=5mm E=200GPa nu=0 load=6.25N")["max_deflection"]
    assert abs(tip.value - 0.08275) < tip.error < 0.0012


def test_the_error_bar_of_a_wide_lever_allows_for_a_stiffer_clamp():
    tip = results(f"beam support=cantilever L=100um b=50um h=1um {STIFF} load=1nN")["max_deflection"]
    assert 0.03 < tip.method / tip.value < 0.09


def test_a_stress_within_the_range_of_yield_is_noted():
    assert any("strong enough" in note for note in run(f"{BAR} {STIFF} load=700N yield=250±50MPa").notes)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (f"{BAR} {STIFF} load=2kN", "of the length"),
        (f"{BAR} material=mild steel load=1.4kN", "yield strength of mild steel"),
        (f"{BAR} material=concrete load=50N", "tensile strength of concrete"),
        (f"{BAR} {STIFF} load=1kN yield=250MPa", "stated yield strength"),
        (f"{BAR} material=water E=2GPa load=1N", "liquid"),
        ("beam support=ss L=1m b=0.1m h=0.1m E=1MPa load=20N", "strain"),
        (f"beam support=ss L=1m b=0.1m h=0.3m {STIFF} load=1N", "block"),
        (f"beam support=ss L=1m b=0.8m h=1cm {STIFF} load=1N", "plate"),
        (f"beam support=cantilever L=1m b=1mm h=50mm {STIFF} load=20N", "buckles sideways at about 4.1"),
    ],
)
def test_it_declines_outside_its_regime(line, cause):
    done = run(line)
    assert done.ending is Ending.DECLINED
    assert cause in done.reason


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (f"{BAR} load=1N", "youngs_modulus"),
        (f"{BAR} {STIFF} load=5mm", "load needs a unit like N"),
        (f"{BAR} E=-1GPa load=1N", "must be from"),
        (f"beam support=fixed_fixed L=1m b=1cm h=1cm {STIFF} load=1N", "support cannot be"),
    ],
)
def test_bad_input_is_named(line, cause):
    with pytest.raises(BadRequest, match=cause):
        setup_of(line)


@pytest.mark.parametrize(
    ("text", "fits"),
    [
        ("A 1 m steel cantilever deflects less than 5 mm", True),
        ("The 4 m joist sags by 3 mm", True),
        ("A 5 mW laser beam is deflected by 2 mrad", False),
        ("At 5 bar the yield doubles", False),
    ],
)
def test_cues(text, fits):
    assert bool(re.search(Beam.cues, text, re.IGNORECASE)) is fits
