import math
import re
import subprocess
import sys

import pytest

from science.simulations import BadRequest
from science.simulations.amounts import unit_named
from science.simulations.runs import Ending
from science.simulations.templates.ode import Ode, stepping
from tests.support.solvers import results, run, setup_of


def holds(result, value, within=1e-5):
    return abs(result.value - value) <= result.error <= within * (abs(value) or 1)


def test_the_example_is_true_beyond_its_error_bar():
    found = results(f"ode {Ode.example}", in_job=True)["x_max"]
    assert found.value + found.error < 1.1


@pytest.mark.parametrize(
    ("line", "final"),
    [
        ("x=0kg m=3kg x'=2 m/s0 s0=1s", 6),
        ("x=0m m=3kg x'=2 m/s^2*t", 1),
        ("x0=1 k=2/s x'=-kx", math.exp(-2)),
        ("x=1 c=1/s e=3 x'=-e·c·|x|", math.exp(-3)),
        ("x=1 tau=1s x'=-x²/τ", 0.5),
        ("x=2 x'=0", 2),
        ("x=0m x'=max(0,t-0.5s)*8m/s^2", 1),
        ("x=0 w=1us x'=exp(-((t-0.5123s)/w)^2)/w", math.sqrt(math.pi)),
        ("x=0 w=20/s x'=w*max(0,sin(w*t)-0.999)", 6 * (math.sqrt(1 - 0.999**2) - 0.999 * math.acos(0.999))),
        ("x=1 k=1e9/s w=1/s x'=-k*(x-cos(w*t))", math.cos(1) + 1e-9 * math.sin(1)),
    ],
)
def test_rates_as_people_write_them_and_hard_ones(line, final):
    assert holds(results(f"ode {line} duration=1s")["x_final"], final)


def test_a_decay_is_followed_far_down():
    assert holds(results("ode x=1 k=100/s x'=-k*x duration=1s")["x_final"], math.exp(-100), within=1e-2)


def test_a_ball_that_starts_on_its_stop_value_stops_on_its_return():
    found = results("ode y=0m v=10m/s g=10m/s2 y'=v v'=-g until_y=0m duration=1min")
    assert holds(found["stop_time"], 2)
    assert holds(found["y_max"], 5)


def test_a_system_in_balance_stays_there():
    found = results("ode x=0.981m v=0m/s g=9.81m/s2 k=10N/m m=1kg x'=v v'=g-k*x/m duration=10s")
    assert holds(found["x_min"], 0.981)


def test_the_error_bar_covers_the_inside_of_a_range():
    # Both ends of the range are whole cycles from its middle.
    found = results("ode x=0 w=12.566±6.283/s x'=w*cos(w*t) duration=1s")["x_final"]
    assert found.error >= 1


@pytest.mark.parametrize("unit", ["mol/L", "°C", "km/h", "V", "deg", "W/m2K", "rad/s", "kg*m/s", "m^0.5"])
def test_outputs_are_in_units_that_read_back(unit):
    setup = setup_of(f"ode x=1{unit} k=1/s x'=-k*x duration=1s")
    read = unit_named(Ode().outputs_for(setup)[0].unit)
    assert (read.dimension, read.scale) == (setup.dimensions["x"], pytest.approx(1))


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("x=1 k=1/s x'=k*x^2", "blows up.* t = 1 s"),
        ("h=1m c=1m^0.5/s h'=-c*sqrt(h)", "not a finite real number at t = 2 s"),
        ("x=1 k=1/s x'=-k*x until_x=2", "does not pass 2"),
        ("q=180deg w=0/s a=400/s^2 q'=w w'=-a*sin(q)", "depends on rounding"),
    ],
)
def test_it_declines(line, reason):
    done = run(f"ode {line} duration=3s")
    assert done.ending is Ending.DECLINED
    assert re.search(reason, done.reason)


def test_the_work_is_bounded(monkeypatch):
    monkeypatch.setattr(stepping, "MAX_EVALUATIONS", 2000)
    assert "Shorten the duration" in run("ode x=1 v=0/s k=4/s^2 x'=v v'=-k*x duration=1e6s").reason


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("x=1m", "needs from 1 to 12 rates"),
        ("x'=1m/s", "no starting value"),
        ("x=1m k=2kg x'=k*x", "must be in m/s, since x is in m"),
        ("x=1m v=1m/s x'=v+x", "terms do not match"),
        ("x=1m v=1m/s x'=v*sin(t)", "argument of sin"),
        ("x=1m x'=g*t", "g has no value"),
        ("x=1m a=1s b=1 x'=x/a b", "Add brackets"),
        ("x=1m t=1s x'=x/t", "kept for the time"),
        ("x=1m x'=1m/s until_x=3s", "until_x must be in m"),
        ("x=1m x'=1m/s dx/dt=2m/s", "given twice"),
        ("x=1m x'=open(x)", "no function open"),
        ("x=1m x'=x+", "not a complete formula"),
        ("T=1K k=1/s T'=k*(T-20°C)", "level or a difference"),
    ],
)
def test_bad_requests_say_what_is_wrong(line, message):
    with pytest.raises(BadRequest, match=message):
        Ode().admit(setup_of(f"ode {line} duration=1s"))


def test_order_and_spacing_do_not_change_the_key():
    first, same, other = (
        setup_of(f"ode {line} duration=1s").key
        for line in ("x=1 a=1/s b=2/s x'=a-b*x", "b=2/s a=1/s dx/dt=a - b x x=1", "x=1 a=1/s b=2/s x'=b-a*x")
    )
    assert first == same != other


def test_the_deck_runs_alone_and_holds_none_of_our_names():
    done = run("ode height=0m up=10m/s pull=10m/s2 height'=up up'=-pull until_height=0m duration=9s")
    script = done.deck["system.py"]
    assert not re.search("height|pull", script)
    printed = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert float(printed.stdout.split()[1]) == pytest.approx(2)
