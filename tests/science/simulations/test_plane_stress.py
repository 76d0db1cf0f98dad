import json
import re

import pytest

from science.simulations import BadRequest
from science.simulations.runs import Ending
from science.simulations.templates.plane_stress import PlaneStress
from tests.support.solvers import results, run, setup_of

PLATE = "plane_stress geometry=plate width=100mm"
PIPE = "plane_stress geometry=pipe nu=0.3 pressure=10MPa"


def test_the_example_holds_under_the_limits_of_a_job():
    done = run(f"plane_stress {PlaneStress.example}", in_job=True)
    stress = done.results["max_stress"]
    assert stress.value + stress.error < 170e6
    assert "displacement" not in done.results
    assert done.plot.curves[0].y[0] == pytest.approx(stress.value / 1e6, rel=0.02)
    assert json.loads(done.deck["inputs.json"])["width"] == pytest.approx(0.1)
    mesh = json.loads(done.deck["mesh.json"])
    assert max(map(max, mesh["elements"])) == len(mesh["nodes"]) - 1


def test_a_load_stands_for_the_stress_and_a_thick_plate_widens_the_error_bar():
    thin = results(f"{PLATE} d=20mm stress=10MPa E=70GPa nu=0.3")["max_stress"]
    thick = results(f"{PLATE} radius=10mm force=20kN thickness=20mm E=70GPa nu=0.3")["max_stress"]
    assert thick.value == pytest.approx(thin.value)
    assert thin.error < 0.01 * thin.value < 0.04 * thin.value < thick.error


@pytest.mark.parametrize("sizes", ["id=80mm od=100mm", "od=100mm thickness=10mm", "ri=40mm wall=1cm"])
def test_any_two_sizes_give_a_cylinder(sizes):
    assert results(f"{PIPE} {sizes}")["stress_concentration"].value == pytest.approx(41 / 9, rel=1e-3)


def test_unstated_ends_are_in_the_error_bar():
    either, closed = (results(f"{PIPE} id=80mm od=90mm E=200GPa {ends}") for ends in ("", "ends=capped"))
    for name in ("max_von_mises", "displacement"):
        assert 0 < either[name].value - closed[name].value < either[name].error
    assert either["max_stress"].error < 0.01 * either["max_stress"].value


def test_the_ranges_of_a_material_and_a_load_join_the_error_bar():
    done = run(f"{PLATE} d=10mm stress=100±10MPa material=mild steel")
    stress, movement = done.results["max_stress"], done.results["displacement"]
    assert stress.uncertainty == pytest.approx(0.1 * stress.value, rel=0.01)
    assert movement.uncertainty > 0.12 * movement.value
    assert any("strong enough" in note for note in done.notes)


def test_no_load_still_gives_the_concentration():
    found = results(f"{PLATE} d=1mm stress=0 nu=0.5")
    assert found["max_stress"].value == 0
    assert found["stress_concentration"].value == pytest.approx(3, rel=0.002)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (f"{PLATE} d=20mm stress=200MPa material=mild steel", "yield strength of mild steel"),
        (f"{PLATE} d=20mm stress=100MPa yield=250MPa", "stated yield strength"),
        (f"{PLATE} d=20mm stress=1MPa E=10MPa", "strain"),
        (f"{PLATE} d=95mm stress=1MPa", "thin strips"),
        (f"{PLATE} d=20mm stress=1MPa material=oak", "isotropic"),
        (f"{PLATE} d=20mm stress=1MPa material=air", "gas"),
        (f"{PIPE} ri=1m wall=0.1mm", "film"),
    ],
)
def test_it_declines_outside_its_regime(line, cause):
    done = run(line)
    assert done.ending is Ending.DECLINED
    assert cause in done.reason


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (f"{PLATE} d=120mm stress=1MPa", "does not fit"),
        (f"{PLATE} d=80±30mm stress=1MPa", "does not fit"),
        (f"{PLATE} stress=1MPa", "needs hole_diameter"),
        (f"{PLATE} d=1cm r=5mm stress=1MPa", "not both"),
        (f"{PLATE} d=1cm load=1kN", "thickness"),
        (f"{PLATE} d=1cm stress=-1MPa", "must be from"),
        (f"{PLATE} d=1cm pressure=1MPa", "only with geometry=thick_cylinder"),
        (f"{PIPE} ri=1m", "exactly two"),
        (f"{PIPE} ri=2m ro=1m", "no wall"),
        (f"{PIPE} od=1m wall=0.6m", "no bore"),
        ("plane_stress geometry=LE1", "needs stress"),
    ],
)
def test_bad_input_is_named(line, cause):
    with pytest.raises(BadRequest, match=cause):
        PlaneStress().admit(setup_of(line))


@pytest.mark.parametrize(
    ("text", "fits"),
    [
        ("A plate with a 10 mm hole stays below 200 MPa of stress", True),
        ("The hoop stress in the pipe is 80 MPa", True),
        ("A graphene sheet has a hole mobility of 4000 cm²/Vs", False),
        ("Oxidative stress in 96-well plates falls by 20%", False),
    ],
)
def test_cues(text, fits):
    assert bool(re.search(PlaneStress.cues, text, re.IGNORECASE)) is fits
