"""Where the Lennard-Jones system is one fluid phase. All is in reduced units."""

import math

from science.simulations import OutOfRegime

_TRIPLE = 0.69
_CRITICAL, _CRITICAL_DENSITY = 1.31, 0.314
_NEAR_CRITICAL = 1.4, 0.13, 0.52
"""Below this temperature and between these densities, fluctuations outgrow the box."""


def coexistence(temperature: float) -> tuple[float, float]:
    """The densities of vapour and liquid, by the correlation of Lotfi, Vrabec and Fischer."""
    below = _CRITICAL - temperature
    width = 0.477 * below ** (1 / 3)
    vapour = _CRITICAL_DENSITY - width + 0.05333 * below + 0.1261 * below**1.5
    return vapour, _CRITICAL_DENSITY + width + 0.2124 * below - 0.01151 * below**1.5


def freezing(temperature: float) -> float:
    """A power law that keeps to the liquid's side of the published freezing densities."""
    return float(0.912 * temperature**0.205)


def nearness(temperature: float, density: float) -> float:
    """To where the fluid is most compressible, from 0 to 1."""
    return math.exp(-abs(temperature - _CRITICAL) / 0.5 - ((density - 0.25) / 0.3) ** 2)


def admit_state(temperature: float, density: float) -> None:
    state = f"At T* = {temperature:g}, a density of {density:g}"
    if temperature < _TRIPLE:
        raise OutOfRegime(
            f"T* = {temperature:g} is below the triple point, {_TRIPLE}, so there is no liquid."
        )
    if density > freezing(temperature):
        raise OutOfRegime(f"{state} is solid, or nearly: it freezes from about {freezing(temperature):.2f}.")
    if temperature < _CRITICAL:
        vapour, liquid = coexistence(temperature)
        # The margins admit the saturated phases themselves, which the correlation misses by that much.
        if vapour * 1.05 < density < liquid - 0.004:
            raise OutOfRegime(
                f"{state} is in the two-phase region: it parts into vapour at {vapour:.2g} "
                f"and liquid at {liquid:.3f}."
            )
    warmest, thinnest, densest = _NEAR_CRITICAL
    if temperature < warmest and thinnest < density < densest:
        raise OutOfRegime(
            f"{state} is too near the critical point (T* = {_CRITICAL}, density {_CRITICAL_DENSITY}) "
            f"for a small box. From T* = {warmest} on, this density works."
        )
