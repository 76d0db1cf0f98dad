import math

from tests.support.references import Expected, Reference

_WATER = "viscosity=1mPa*s density=1000kg/m^3"
_CLOSE = 0.002
_RATE = 1e-5 / 60
_DROP = 128 * 1e-3 * _RATE / (math.pi * 2e-3**4)

REFERENCES = (
    Reference(
        "Hagen–Poiseuille, f = 64/Re",
        f"duct diameter=2mm length=1m flow_rate=10mL/min {_WATER}",
        (
            Expected("friction_factor", 64 / (4 * _RATE / (math.pi * 2e-3 * 1e-6)), _CLOSE),
            Expected("pressure_drop", _DROP, _CLOSE),
            Expected("max_velocity", 2 * _RATE / (math.pi * 1e-6), _CLOSE),
            Expected("wall_shear_stress", _DROP * 2e-3 / 4, _CLOSE),
            Expected("pumping_power", _DROP * _RATE, _CLOSE),
        ),
    ),
    Reference(
        "Plane Poiseuille flow, f = 96/Re",
        f"duct gap=1mm mean_velocity=0.5m/s {_WATER}",
        (Expected("friction_factor", 96 / 1000, _CLOSE), Expected("max_velocity", 0.75, _CLOSE)),
    ),
    Reference(
        "Shah and London, square duct",
        f"duct width=1mm height=1mm mean_velocity=0.1m/s {_WATER}",
        (Expected("friction_factor", 4 * 14.22708 / 100, _CLOSE), Expected("max_velocity", 0.20962, _CLOSE)),
    ),
    Reference(
        "Shah and London, sides 4 to 1",
        f"duct width=400um height=100um mean_velocity=0.1m/s {_WATER}",
        (Expected("friction_factor", 4 * 18.23278 / 16, _CLOSE), Expected("max_velocity", 0.17737, _CLOSE)),
    ),
)
