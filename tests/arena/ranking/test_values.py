import pytest

from arena.errors import Refusal
from arena.ranking.amounts import in_one_unit
from arena.ranking.objectives import read_objectives
from arena.ranking.values import found_by_code, found_in_quote
from science.simulations.trials import Figure


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("cost against performance", "-cost +performance"),
        ("min mass, max cooling power", "-mass +cooling power"),
        ("cost max; Cooling_Power (min)", "+cost -cooling power"),
        ("low noise, high yield, and cost efficiency", "-noise +yield +cost efficiency"),
        ("max stress min vs. time to failure", "-max stress +time to failure"),
        (
            "cost per watt vs thermal resistance & corrosion resistance",
            "-cost per watt -thermal resistance +corrosion resistance",
        ),
    ],
)
def test_objectives_are_read_as_people_write_them(typed, read):
    assert " ".join("-+"[o.maximise] + o.name for o in read_objectives(typed)) == read


@pytest.mark.parametrize(
    "typed", ["", "cost", "cost, max cost", "a, b, c, d, e", "min, max", "cost, " + "x" * 99]
)
def test_bad_objectives_are_refused(typed):
    with pytest.raises(Refusal):
        read_objectives(typed)


@pytest.mark.parametrize(
    ("name", "text", "value"),
    [
        ("cost", "It costs about $1.2k and the pump is $30.", (1200, "USD")),
        ("cost", "It costs $40, with $Q = h A$ and $2 m$ of pipe.", (40, "USD")),
        ("cost", "Cost: 1,500 EUR.", (1500, "EUR")),
        ("cost", "It costs US$ 3 million.", (3e6, "USD")),
        ("cost", "It would cost $40–$60 per unit.", (50, "USD")),
        ("price", "It costs 12 dollars per kW.", (12, "USD/kW")),
        ("cost", "A conventional cooler costs $20, and ours costs £15.", (15, "GBP")),
        ("cost", "It cuts the cost by $30.", None),
        ("cost", "The cost of 3 fans is saved.", None),
        ("cost", "The pump costs $5 and the pipe costs $9.", None),
        ("mass", "It weighs 450 g.", (450, "g")),
        ("mass", "The mass m = 2 kg has a mass flow of 3 kg/s.", (2, "kg")),
        ("mass", "Its thermal mass is 5 J/K.", None),
        ("cooling power", "It gives 0.3 kW of cooling power.", (0.3, "kW")),
        ("cooling power", r"The cooling power is $320\,\mathrm{W}$.", (320, "W")),
        ("temperature", "The temperature stays below -20 °C.", (-20, "°C")),
        ("efficiency", "Efficiency: 85%", (85, "%")),
    ],
)
def test_values_in_a_text(name, text, value):
    [found] = found_by_code(text, (), [name])
    assert (found and (found[0].number, found[0].unit_text)) == value


def test_a_simulation_comes_before_the_claim():
    figures = [Figure("max_deflection", 0.0116, "m", 0, "", "")]
    [(amount, source)] = found_by_code("The deflection is 5 mm.", figures, ["deflection"])
    assert (amount.number, amount.unit_text, source) == (pytest.approx(11.6), "mm", "simulated")


@pytest.mark.parametrize(
    ("written", "unit", "numbers"),
    [
        (["300 K", "20 °C", "30 °C", "3 m"], "°C", [26.85, 20, 30, None]),
        (["$2/W", "$500/kW", "€1/W", "$7"], "USD/W", [2, 0.5, None, None]),
        (["80%", "0.9"], "%", [80, 90]),
    ],
)
def test_one_unit(written, unit, numbers):
    amounts = [found_by_code(f"The level is {each}.", (), ["level"])[0][0] for each in written]
    assert in_one_unit(amounts) == (unit, pytest.approx(numbers))


def test_a_quote_must_hold_one_whole_amount():
    text = "It removes 25 W, up from 10 W."
    assert found_in_quote("power", "removes 25 W", text)[0].number == 25
    assert found_in_quote("power", "5 W", text) is None
    assert found_in_quote("power", text, text) is None
