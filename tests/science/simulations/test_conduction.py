import json
import math
import re

import pytest

from science.simulations import BadRequest
from science.simulations.runs import Ending
from science.simulations.setups import Origin
from science.simulations.templates.conduction import Conduction
from tests.support.solvers import results, run, setup_of

WALL = "conduction geometry=wall thickness=10mm"
FIN = "conduction geometry=fin length=50mm thickness=2mm width=20mm ambient=20°C h=30W/m2K"
PLATE = "conduction geometry=plate length=40mm width=40mm thickness=2mm"
STORES = "k=100W/mK density=2000kg/m3 cp=500J/kgK"


def holds(result, value):
    return abs(result.value - value) <= result.error


def test_the_example_is_true_beyond_its_error_bar():
    found = results(f"conduction {Conduction.example}", in_job=True)["max_temperature"]
    assert found.value + found.error < 333.15


def test_a_range_joins_the_error_bar():
    flux = results(f"{WALL} k=2±0.2W/mK hot=30°C cold=20°C")["heat_flux"]
    assert (flux.value, flux.error) == pytest.approx((2000, 200), rel=1e-4)


def test_a_material_gives_only_the_properties_that_matter():
    setup = setup_of(f"{WALL} material=aluminium hot=30°C cold=20°C")
    assert list(setup.ranges) == ["conductivity"]


def test_the_tables_conductivity_is_doubted_far_from_room_temperature():
    mild, hot = (run(f"{WALL} material=copper hot={each}°C cold={each - 10}°C") for each in (30, 600))
    assert hot.results["heat_flux"].error > 5 * mild.results["heat_flux"].error
    assert any("room temperature" in note for note in hot.notes)


def test_a_film_of_metal_on_foam_loses_no_digits():
    found = results(f"{WALL} k=0.001W/mK thickness_2=1nm k_2=2000W/mK hot=30°C cold=20°C")
    assert found["heat_flux"].value == pytest.approx(1, rel=1e-10)


@pytest.mark.parametrize("body", [f"{WALL} area=3.2cm2", f"{PLATE} source=5mm"])
def test_an_insulated_body_keeps_its_heat(body):
    found = results(f"{body} {STORES} power=8W initial=300K duration=4s")
    assert found["mean_temperature"].value == pytest.approx(310, abs=1e-6)


def test_a_plate_cooled_on_both_faces():
    found = results(f"{PLATE} source=40mm k=1e4W/mK power=3.2W h=10W/m2K ambient=300K cooled=both")
    assert found["max_temperature"].value == pytest.approx(400, abs=0.01)


def test_a_fin_settles_to_its_steady_state():
    steady, late = (results(f"{FIN} {STORES} power=2W {more}") for more in ("", "duration=1h"))
    m = math.sqrt(30 * 0.044 / (100 * 4e-5))
    tip, slope = 30 / (100 * m), math.tanh(m * 0.05)
    assert holds(steady["thermal_resistance"], (1 + tip * slope) / (100 * 4e-5 * m * (slope + tip)))
    assert holds(late["base_temperature"], steady["base_temperature"].value)


def test_what_was_not_said_counts_as_assumed():
    setup = setup_of(f"{PLATE} {STORES} source=5mm power=1W h=10W/m2K ambient=20°C duration=1s")
    assumed = {each.name for each in setup.inputs if each.origin is Origin.ASSUMED}
    assert assumed == {"cooled", "initial_temperature"}


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        (f"{WALL} material=aluminium hot=700°C cold=20°C", "reaches 700 °C, and it melts by 660"),
        (f"{WALL} material=aluminium initial=700°C cold=20°C duration=1h", "melts"),
        (f"{WALL} material=wood hot=900°C cold=20°C", "breaks down"),
        (f"{WALL} material=copper hot=20K cold=4K", "room temperature"),
        (f"{WALL} material=air hot=30°C cold=20°C", "effective conductivity"),
        (f"{WALL} k=1W/mK flux=1kW/m2", "no steady state"),
        (f"{WALL} k=1W/mK flux=1MW/m2 cold=20°C", "no solid survives"),
        (f"{FIN} material=water base=50°C", "is a fluid"),
        (f"{FIN} k=0.1W/mK base=50°C", "Biot number is 0.273"),
        (f"{PLATE} k=1W/mK source=1um power=1uW cold=20°C", "40,000 times"),
    ],
)
def test_it_declines(line, reason):
    done = run(line)
    assert done.ending is Ending.DECLINED
    assert re.search(reason, done.reason)


def test_it_notes_possible_melting_and_radiation():
    notes = " ".join(run(f"{FIN} material=aluminium base=550°C").notes)
    assert "melts at 480 °C to 660 °C" in notes
    assert "Radiation" in notes


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (f"{WALL} hot=30°C cold=20°C", r"conductivity \(or a material\)"),
        (f"{WALL} k=1W/mK hot=30°C ambient=20°C", "needs ambient and h"),
        (f"{WALL} k=1W/mK hot=30°C", "cold side needs"),
        (f"{WALL} k=1W/mK power=1W cold=20°C", "area"),
        (f"{WALL} k=1W/mK hot=30°C flux=1W/m2 cold=20°C", "not both"),
        (f"{WALL} k=1W/mK hot=30°C cold=20°C thickness_3=1mm k_3=1W/mK", "thickness_2"),
        (f"{WALL} k=1W/mK hot=30°C cold=20°C duration=1s", "density"),
        (f"{WALL} k=1W/mK hot=30°C cold=20°C depth=11mm", "outside the wall"),
        (f"{PLATE} k=1W/mK source=50mm power=1W cold=20°C", "larger than the plate"),
    ],
)
def test_bad_requests_say_what_is_wrong(line, message):
    with pytest.raises(BadRequest, match=message):
        Conduction().admit(setup_of(line))


def test_the_deck_has_the_inputs_and_the_mesh():
    inputs, _, nodes, *_ = json.loads(
        run(f"{WALL} k=1W/mK hot=30°C cold=20°C").deck["conduction.json"]
    ).values()
    assert inputs["thickness"] == pytest.approx(nodes[-1])
