"""A claim about one output, and what a result says of it."""

from dataclasses import dataclass
from enum import StrEnum

from science.simulations.amounts import read_amount
from science.simulations.parameters import BadRequest
from science.simulations.requests import WrittenClaim
from science.simulations.template import Output

ABOUT = 0.05
"""How close "≈" is, without a ±."""


class Verdict(StrEnum):
    SUPPORTED = "supported"
    REFUTED = "refuted"
    INCONCLUSIVE = "inconclusive"
    NOT_APPLICABLE = "not_applicable"
    UNAVAILABLE = "unavailable"


@dataclass(frozen=True)
class Claim:
    """In SI."""

    output: str
    op: str
    """One of < > =."""
    value: float
    tolerance: float
    text: str

    def verdict_on(self, value: float, error: float) -> Verdict:
        """Supported or refuted only if the whole error bar is."""
        low, high = self.value - self.tolerance, self.value + self.tolerance
        is_below, is_above = value + error < low, value - error > high
        if self.op == "=":
            holds, fails = low <= value - error and value + error <= high, is_below or is_above
        else:
            holds, fails = (is_below, is_above) if self.op == "<" else (is_above, is_below)
        return Verdict.SUPPORTED if holds else Verdict.REFUTED if fails else Verdict.INCONCLUSIVE


def read_claim(written: WrittenClaim, output: Output) -> Claim:
    if written.op not in ("<", "<=", ">", ">=", "=", "≈"):
        raise BadRequest(f"A claim compares with <, <=, >, >=, = or ≈, not with “{written.op[:20]}”.")
    amount = read_amount(output.name, written.value, output.unit)
    tolerance = amount.spread
    if not tolerance and written.op in "=≈":
        about = ABOUT * abs(amount.value - amount.unit.offset) if written.op == "≈" else 0.0
        tolerance = max(amount.step / 2, about)
    op = "=" if written.op == "≈" else written.op[0]
    return Claim(output.name, op, amount.value, tolerance, f"{output.name} {written.op} {written.value}")
