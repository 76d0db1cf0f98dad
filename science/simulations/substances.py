"""The table of materials, in SI."""

from science.checks.materials.catalogue import material_names, materials, properties
from science.claims import Interval
from science.simulations.amounts import unit_named
from science.simulations.parameters import BadRequest, suggestion


def named(text: str) -> str:
    """The table's own name. The whole text must name it: "steel wool" is no steel."""
    text = " ".join(text.replace("_", " ").split())
    for spelling in (text, text.upper(), text.capitalize()):
        found = material_names().all_in(spelling)
        known = [each.entry for each in found if each.entry]
        is_whole = len(" ".join(spelling[slice(*each.span)] for each in found)) == len(spelling)
        # "316 stainless steel" is two names, of a grade and its family.
        exact = [material for material in known if all(material.is_a(other) for other in known)]
        if is_whole and exact and len(known) == len(found):
            return exact[0].name
    hint = suggestion(text.lower(), materials()) or "Give its properties instead."
    raise BadRequest(f"Our table has no material “{text[:40]}”. {hint}")


def property_of(material: str, name: str) -> Interval | None:
    if name == "kinematic_viscosity":
        viscosity, density = property_of(material, "viscosity"), property_of(material, "density")
        if not (viscosity and density):
            return None
        return Interval(*(above / below for above, below in zip(viscosity, reversed(density), strict=True)))
    if (known := materials()[material].range_of(name)) is None:
        return None
    unit = unit_named("°C" if name == "breakdown" else properties()[name].unit)
    return Interval(*(end * unit.scale + unit.offset for end in known))
