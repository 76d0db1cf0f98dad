"""Compares a measurement with what a hypothesis predicts."""

from science.lab.comparison import Comparison, compare
from science.lab.measurement import BadMeasurement

__all__ = ["BadMeasurement", "Comparison", "compare"]
