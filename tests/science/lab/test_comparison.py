from pathlib import Path

import pytest

from science.lab import BadMeasurement, compare
from science.simulations.trials import Figure

TUNING = (Path(__file__).parent / "tuning.txt").read_text(encoding="utf-8").splitlines()[1:]
MORE = [
    "inconclusive | deflection = 5.4 ± 0.3 mm | It deflects less than 5 mm.",
    "inconclusive | deflection = 5 mm | It deflects less than 5 mm.",
    "refuted | deflection: 1,16 ± 0,03 cm | It deflects less than 5 mm.",
    "refuted | deflection 11.6mm | It deflects less than 5 mm.",
    "none | deflection = -11.6 mm | It deflects less than 5 mm.",
    "none | deflection = 11.6 | It deflects less than 5 mm.",
    "none | prediction 0 = 11.6 mm | It deflects less than 5 mm.",
    "supported | δ = 11.6 ± 0.3 mm | δ = 12 mm",
    "inconclusive | δ = 12 ± 8 mm | δ = 12 mm",
    "inconclusive | stress = 205 ± 1 MPa | The stress will be 200 MPa.",
    "none | mean stress = 100 ± 1 MPa | The peak stress will be 200 MPa.",
    "none | yield = 84 | The yield will be under 90%.",
    "supported | ΔT = -15 ± 0.2 K | The temperature drops by 15 °C.",
    "none | ΔT = 15 ± 0.2 K | The temperature drops by 15 °C.",
    "refuted | temperature rise = 15 ± 0.2 K | The temperature drops by 15 °C.",
    "supported | temperature drop = 27 ± 0.2 °F | The temperature drops by 15 °C.",
    "none | frequency = 600 rpm | The frequency will be 10 Hz.",
    "none | deflection = 9 mm (control) | It deflects less than 5 mm.",
    "refuted | deflection = 9 mm at 0.1 kN | At 100 N it deflects less than 5 mm.",
    "none | temperature = 30 °C | The rate doubles if the temperature is above 40 °C.",
    "none | length = 2 m | The length must be at least 3 m for this to work. It will deflect under 5 mm.",
    "none | temperature = 30 °C | The ambient temperature is 25 °C. The fin will remove 40 W.",
    "none | efficiency = 25 ± 1 % | Silicon cells reach an efficiency of 20% today. Ours will do better.",
    "none | efficiency = 25 ± 1 % | Smith et al. measured an efficiency of 20%. Ours will do better.",
]


@pytest.mark.parametrize("case", [*TUNING, *MORE])
def test_verdict(case):
    verdict, measurement, text = case.replace("\\n", "\n").split(" | ", 2)
    assert (compare(text, measurement).verdict or "none") == verdict


@pytest.mark.parametrize(
    "typed",
    [
        "",
        "11.6 mm",
        "x = much",
        "x < 5 mm",
        "x = 1,500 mm",
        "x = 5 ± mm",
        "x = 5 mm, y = 6 mm",
        "x = 1e999 m",
    ],
)
def test_what_is_no_measurement_is_refused(typed):
    with pytest.raises(BadMeasurement):
        compare("It deflects less than 5 mm.", typed)


@pytest.mark.parametrize(("value", "says"), [("3.1", "which agrees"), ("11.6", "8.6 mm higher")])
def test_it_is_set_beside_the_simulation(value, says):
    figures = [Figure("max_deflection", 0.003, "m", 1e-4, "", ""), Figure("max_stress", 1e7, "Pa", 0, "", "")]
    text = "Stiff.\nsimulate: beam length=1m max_deflection<5mm"
    message = compare(text, f"deflection = {value} ± 0.3 mm", figures).message
    assert "max_deflection = 3.00 ± 0.10 mm" in message and says in message
