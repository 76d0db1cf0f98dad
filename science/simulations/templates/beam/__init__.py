"""A rectangular beam under a point load, on CalculiX."""

from science.simulations.templates.beam.template import Beam

__all__ = ["Beam"]
