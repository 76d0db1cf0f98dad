"""Ghia's table is itself 1–3% off, more than our error bars, so converged solutions take its place."""

from tests.support.references import Expected, Reference

_OUTPUTS = ("min_centerline_velocity", "max_vertical_velocity", "min_vertical_velocity")


def _velocities(lid_speed, *values):
    return tuple(
        Expected(output, value * lid_speed, 0.01) for output, value in zip(_OUTPUTS, values, strict=True)
    )


REFERENCES = (
    Reference(
        "Botella and Peyret (1998), spectral, Re 100",
        "cavity size=10cm lid_speed=1m/s kinematic_viscosity=1e-3m^2/s",
        _velocities(1, -0.2140424, 0.1795728, -0.2538030),
    ),
    Reference(
        "Stream function and vorticity by finite differences, extrapolated, Re 400",
        "cavity size=2cm lid_speed=2cm/s kinematic_viscosity=1e-6m^2/s",
        _velocities(0.02, -0.3287, 0.3038, -0.4541),
    ),
    Reference(
        "Botella and Peyret (1998), spectral, Re 1000",
        "cavity size=1m lid_speed=1m/s kinematic_viscosity=1e-3m^2/s",
        (
            *_velocities(1, -0.3885698, 0.3769447, -0.5270771),
            Expected("vortex_x", 0.5308, 0.01),
            Expected("vortex_y", 0.5652, 0.01),
        ),
    ),
)
