"""Equilibrium geometries and dipole moments from spectroscopy."""

from tests.support.references import Expected, Reference

DEBYE = 3.33564095e-30

REFERENCES = [
    Reference("Measured", "molecule formula=H2", (Expected("bond_length", 0.7414e-10, 0.01),)),
    Reference(
        "Measured",
        "molecule formula=HF",
        (Expected("bond_length", 0.9168e-10, 0.015), Expected("dipole_moment", 1.826 * DEBYE, 0.03)),
    ),
    Reference(
        "Measured",
        "molecule formula=LiH",
        (Expected("bond_length", 1.5957e-10, 0.01), Expected("dipole_moment", 5.884 * DEBYE, 0.05)),
    ),
]
