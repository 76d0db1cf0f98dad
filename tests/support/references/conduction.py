from math import cosh, erfc, exp, pi, sqrt, tanh

import numpy as np

from tests.support.references import Expected, Reference


def spreader(length, width, thickness, patch, k, h, terms=1500):
    """K/W at the middle of a centred patch and over it, by the Fourier series. The back is cooled."""
    rows = []
    for whole, part in zip((length, width), patch, strict=True):
        orders = np.arange(terms)
        mean = np.sinc(orders * part / whole)
        rows.append((2 * pi * orders / whole, np.where(orders, 2, 1) * mean / whole, mean))
    (a, load_a, mean_a), (b, load_b, mean_b) = rows
    wave = np.hypot.outer(a, b)
    wave[0, 0] = 1e-12
    damping = np.tanh(wave * thickness)
    response = (k * wave + h * damping) / (k * wave * (k * wave * damping + h))
    # Cutting the series off smoothly makes it converge quickly at the middle.
    window = np.exp(-30 * (np.arange(terms) / terms) ** 8)
    return (load_a * window) @ response @ (load_b * window), (load_a * mean_a) @ response @ (load_b * mean_b)


RESISTANCE = 1 / 8 + 0.1 / 0.7 + 0.05 / 0.04 + 0.012 / 0.17 + 1 / 25
FIN = sqrt(4 * 25 / (200 * 0.005)) * 0.1
DEPTH = 0.02 / (2 * sqrt(1.4 / (2300 * 880) * 600))
PEAK, OVER_PATCH = spreader(0.04, 0.03, 0.003, (0.01, 0.01), 390, 2000)

REFERENCES = (
    Reference(
        "Resistances in series",
        "conduction geometry=wall thickness=100mm k=0.7W/mK thickness_2=50mm k_2=0.04W/mK thickness_3=12mm "
        "k_3=0.17W/mK inside=20°C h_in=8W/m2K outside=-5°C h_out=25W/m2K area=12m2",
        (
            Expected("heat_flow", 12 * 25 / RESISTANCE, 1e-6),
            Expected("u_value", 1 / RESISTANCE, 1e-6),
            Expected("interface_temperature", 293.15 - 25 / RESISTANCE * (1 / 8 + 0.1 / 0.7), 1e-6),
        ),
    ),
    Reference(
        "Efficiency of a pin fin",
        "conduction geometry=fin diameter=5mm length=100mm k=200W/mK base=100°C ambient=20°C h=25W/m2K "
        "tip=insulated",
        (
            Expected("efficiency", tanh(FIN) / FIN, 1e-3),
            Expected("heat_flow", 25 * pi * 0.005 * 0.1 * 80 * tanh(FIN) / FIN, 1e-3),
            Expected("tip_temperature", 293.15 + 80 / cosh(FIN), 1e-4),
        ),
    ),
    Reference(
        "Semi-infinite solid, erfc",
        "conduction geometry=wall thickness=1m k=1.4W/mK density=2300kg/m3 cp=880J/kgK hot=200°C "
        "initial=20°C duration=10min depth=20mm",
        (
            Expected("probe_temperature", 293.15 + 180 * erfc(DEPTH), 1e-4),
            Expected("heat_flux", 180 * sqrt(1.4 * 2300 * 880 / (pi * 600)), 1e-3),
        ),
    ),
    Reference(
        "Cooling slab, Fourier series",
        "conduction geometry=wall thickness=10mm k=1W/mK density=1000kg/m3 cp=1000J/kgK cold=300K "
        "initial=400K duration=30s",
        (
            Expected(
                "max_temperature",
                300 + sum(400 / pi * (-1) ** (n // 2) / n * exp(-0.3 * (n * pi / 2) ** 2) for n in (1, 3, 5)),
                1e-4,
            ),
        ),
    ),
    Reference(
        "Heat spreader, Fourier series",
        "conduction geometry=plate length=40mm width=30mm thickness=3mm source=10mm k=390W/mK power=50W "
        "h=2000W/m2K cooled=back ambient=25°C",
        (
            Expected("thermal_resistance", PEAK, 1e-3),
            Expected("source_temperature", 298.15 + 50 * OVER_PATCH, 1e-4),
        ),
    ),
)
