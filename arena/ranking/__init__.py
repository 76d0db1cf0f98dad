"""Orders hypotheses by pairwise judging."""

from arena.ranking.order import calls_needed, keep_front, rank, stored
from arena.ranking.results import Front, Objective, Placing, Point, Ranking, Value

__all__ = [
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
