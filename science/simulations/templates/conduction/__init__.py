"""Heat conduction in a layered wall, a fin or a plate."""

from science.simulations.templates.conduction.template import Conduction

__all__ = ["Conduction"]
