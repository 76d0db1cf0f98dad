"""Intervals and the paired test."""

import math

_Z = 1.959964


def wilson(hits: int, total: int) -> tuple[float, float]:
    """The 95% interval of a share."""
    centre = hits + _Z**2 / 2
    spread = _Z * math.sqrt(hits * (total - hits) / total + _Z**2 / 4)
    return max(0.0, (centre - spread) / (total + _Z**2)), min(1.0, (centre + spread) / (total + _Z**2))


def mcnemar(wins: int, losses: int) -> float:
    """The exact two-sided p-value, from the cases in which just one of two methods was right."""
    differing = wins + losses
    tail = sum(math.comb(differing, count) for count in range(min(wins, losses) + 1))
    return min(1.0, 2 * tail / (1 << differing))
