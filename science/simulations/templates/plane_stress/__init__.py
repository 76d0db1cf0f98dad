"""Stress around a hole or a bore, on scikit-fem."""

from science.simulations.templates.plane_stress.template import PlaneStress

__all__ = ["PlaneStress"]
