"""Kirsch's and Lamé's solutions, Heywood's fit for a strip, and a NAFEMS benchmark."""

import math

from tests.support.references import Expected, Reference


def heywood(width, diameter, stress):
    solid = 1 - diameter / width
    net = 2 + solid**3
    return Reference(
        "Heywood's formula for a strip",
        f"plane_stress geometry=plate_with_hole width={width}m hole_diameter={diameter}m stress={stress:g}Pa",
        (Expected("max_stress", net / solid * stress), Expected("net_stress_concentration", net)),
    )


def lame(inner, outer, pressure, ends):
    modulus, poisson = 200e9, 0.3
    mean = pressure * inner**2 / (outer**2 - inner**2)
    hoop, axial = mean * (1 + outer**2 / inner**2), mean if ends == "closed" else 0
    von_mises = math.sqrt(((hoop + pressure) ** 2 + (hoop - axial) ** 2 + (axial + pressure) ** 2) / 2)
    return Reference(
        "Lamé's solution",
        f"plane_stress geometry=thick_cylinder inner_radius={inner}m outer_radius={outer}m ends={ends} "
        f"pressure={pressure:g}Pa youngs_modulus=200GPa poisson_ratio={poisson}",
        (
            Expected("max_stress", hoop, 0.005),
            Expected("max_von_mises", von_mises, 0.005),
            Expected("displacement", inner * (hoop - poisson * (axial - pressure)) / modulus, 0.005),
        ),
    )


REFERENCES = [
    Reference(
        "Kirsch's solution",
        "plane_stress geometry=plate_with_hole width=1m hole_radius=5mm stress=50MPa youngs_modulus=70GPa",
        (Expected("stress_concentration", 3, 0.005), Expected("displacement", 3 * 50e6 * 5e-3 / 70e9, 0.005)),
    ),
    heywood(0.1, 0.02, 50e6),
    heywood(0.05, 0.015, 20e6),
    lame(0.05, 0.1, 100e6, "open"),
    lame(1, 1.01, 1e6, "closed"),
    lame(0.001, 0.02, 300e6, "closed"),
    Reference(
        "NAFEMS LE1",
        "plane_stress geometry=elliptic_membrane stress=10MPa youngs_modulus=210GPa poisson_ratio=0.3",
        (Expected("max_stress", 92.7e6, 0.005),),
    ),
]
