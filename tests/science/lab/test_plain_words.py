"""Measurements as people first type them."""

import pytest

from science.lab import compare
from science.simulations.trials import Figure

BEAM = "simulate: beam support=cantilever length=0.2 m load=20 N; max_deflection < 5 mm"
BRACKET = "A bracket holds a 2 kg passive sink. The cost is $60.\nPrediction: It deflects less than 5 mm."
WAX = "Prediction: The chip stays under 70 °C for at least 600 s at 300 W."
JUNCTION = "At 300 W in 25 °C still air, the junction temperature stays below 85 °C."


@pytest.mark.parametrize(
    ("verdict", "measurement", "text"),
    [
        ("supported", "we measured a deflection of 1.4 mm", BRACKET),
        ("refuted", "the deflection came out at 14 mm", BRACKET),
        ("supported", "I got a temperature rise of 12 K", "The temperature rises by less than 15 K."),
        ("supported", "Tj = 82 °C", JUNCTION),
        ("refuted", "T_junction = 92 °C", JUNCTION),
        (None, "Ta = 92 °C", JUNCTION),
        ("supported", "time = 12 min", WAX),
        ("refuted", "duration = 5 min", WAX),
        (None, "temperature = 90 °C after 2000 s", WAX),
        (None, "time = 5 min", "If it bakes for at least 600 s, the yield will be 80%."),
        ("refuted", "cost = $250", BRACKET),
        ("supported", "cost = 60 USD", BRACKET),
        ("supported", "cost = $60 ± $2", BRACKET),
        (None, "cost = €250", BRACKET),
        (None, "cost = $250/kg", BRACKET),
        ("supported", "cost $900", "It will cost under $1.2k."),
        ("refuted", "cost = $1.5k", "It costs no more than 1200 dollars."),
        ("supported", "cost = $120", "It costs $100 to $150."),
        ("supported", "cost = $120", "It costs $100–150."),
        ("supported", "cost = $120", "It will cost between $100 and $150."),
        ("supported", "deflecton = 1.3 mm", BRACKET),
        ("refuted", "junction temparature = 99 °C", JUNCTION),
        (None, "reflection = 9 mm", BRACKET),
        (None, "nitrite = 9 mg/L", "The nitrate will stay below 5 mg/L."),
        (None, "deflection = 13 mm at 200 N", f"It is stiff.\n{BEAM}"),
        ("refuted", "deflection = 13 mm at 20 N", f"It is stiff.\n{BEAM}"),
    ],
)
def test_verdict(verdict, measurement, text):
    assert compare(text, measurement).verdict == verdict


def test_the_list_has_whole_predictions_and_no_inputs():
    assert compare(BRACKET, "x = 1 V").predictions == ("It deflects less than 5 mm", "The cost is $60")
    assert compare(WAX, "x = 1 V").predictions == (
        "The chip stays under 70 °C",
        "The chip stays under 70 °C for at least 600 s",
    )


def test_a_wrong_unit_is_pointed_out():
    assert "Check its unit" in compare(BRACKET, "deflection = 1.3 kg").message


@pytest.mark.parametrize(("note", "is_told"), [("at 200 N", False), ("(control)", False), ("at 20 N", True)])
def test_a_simulation_under_other_conditions_is_not_set_beside_it(note, is_told):
    figures = [Figure("max_deflection", 0.003, "m", 1e-4, "", "")]
    message = compare(BRACKET, f"deflection = 13 mm {note}", figures, ["20 N"]).message
    assert ("simulation" in message) == is_told
