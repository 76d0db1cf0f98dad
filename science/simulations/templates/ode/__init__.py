"""Ordinary differential equations that the request writes out."""

from science.simulations.templates.ode.template import Ode

__all__ = ["Ode"]
