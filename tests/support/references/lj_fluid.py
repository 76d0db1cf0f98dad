"""From NIST's Standard Reference Simulation Website, in reduced units."""

from tests.support.references import Expected, Reference

REFERENCES = [
    Reference(
        "NIST, canonical Monte Carlo of the liquid",
        "lj_fluid temperature=0.85 density=0.86",
        (Expected("potential_energy", -6.0305, 0.01), Expected("pressure", 1.2660, 0.08)),
    ),
    Reference(
        "NIST, canonical Monte Carlo of the vapour",
        "lj_fluid temperature=0.85 density=0.009",
        (Expected("potential_energy", -0.093973, 0.06), Expected("pressure", 0.0071641, 0.01)),
    ),
    Reference(
        "NIST, saturated liquid",
        "lj_fluid temperature=1 density=0.70094",
        (Expected("potential_energy", -4.8953, 0.01),),
    ),
]
