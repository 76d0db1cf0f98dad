"""Orders hypotheses by pairwise judging."""

from arena.ranking.order import calls_needed, keep_front, rank, stored
from arena.ranking.results import Front, Objective, Placing, Point, Ranking, Value

MOST_ENTRANTS = 60
"""Judged in one ranking, which then takes some 700 calls."""

__all__ = [
    "MOST_ENTRANTS",
    "Front",
    "Objective",
    "Placing",
    "Point",
    "Ranking",
    "Value",
    "calls_needed",
    "keep_front",
    "rank",
    "stored",
]
