"""Euler–Bernoulli theory, from a MEMS lever to a girder."""

import math

from tests.support.references import Expected, Reference


def theory(support, length, width, height, modulus, density, load):
    deflection, moment, root = (1 / 3, 1, 1.875104) if support == "cantilever" else (1 / 48, 1 / 4, math.pi)
    inertia = width * height**3 / 12
    frequency = (root / length) ** 2 * math.sqrt(modulus * inertia / (density * width * height)) / math.tau
    return Reference(
        "Euler–Bernoulli theory",
        f"beam support={support} length={length:g}m width={width:g}m height={height:g}m "
        f"youngs_modulus={modulus / 1e9:g}GPa density={density:g}kg/m^3 load={load:g}N",
        (
            Expected("max_deflection", deflection * abs(load) * length**3 / (modulus * inertia)),
            Expected("max_stress", moment * abs(load) * length * height / 2 / inertia),
            Expected("first_frequency", frequency),
            Expected("lowest_frequency", frequency * min(1, width / height)),
        ),
    )


REFERENCES = [
    theory("cantilever", 1, 0.05, 0.05, 210e9, 7850, 1000),
    theory("cantilever", 200e-6, 40e-6, 2e-6, 169e9, 2330, 1e-6),
    theory("cantilever", 2, 0.001, 0.0005, 70e9, 2700, -1e-5),
    theory("simply_supported", 0.5, 0.04, 0.01, 69e9, 2700, -200),
    theory("simply_supported", 30, 0.4, 1.2, 35e9, 2400, 1e5),
]
