"""How often the challenger is right, by kind of flaw."""

from collections.abc import Sequence
from typing import NamedTuple

from arena.evaluation.statistics import wilson
from arena.ledger.accounts import FlawCount
from arena.views.posts import Block, line


class Precision(NamedTuple):
    kind: str
    valid: int
    ruled: int

    @property
    def share(self) -> float:
        return self.valid / self.ruled

    @property
    def interval(self) -> tuple[float, float]:
        return wilson(self.valid, self.ruled)


def precisions(counts: Sequence[FlawCount]) -> list[Precision]:
    """Of argued critiques, the commonest kinds first, and then of all together."""
    found = [Precision(_name(c), c.valid, c.valid + c.invalid) for c in counts if c.valid + c.invalid]
    found.sort(key=lambda each: -each.ruled)
    total = Precision("all kinds", sum(p.valid for p in found), sum(p.ruled for p in found))
    return [*found, total] if len(found) > 1 else found


def precision_blocks(counts: Sequence[FlawCount]) -> list[Block]:
    blocks: list[Block] = []
    if argued := precisions(counts):
        blocks.append(line("**The challenger's precision:** argued critiques that the judge ruled valid"))
        blocks += [
            line("• {}: {} of {}, {:.0%} (95% interval {:.0%} to {:.0%})", *each, each.share, *each.interval)
            for each in argued
        ]
    if proven := ", ".join(f"{_name(count)} {count.proven}" for count in counts if count.proven):
        blocks.append(line("**Proven by a check or a solver**, so not part of any precision: {}.", proven))
    return blocks


def _name(count: FlawCount) -> str:
    return count.kind.replace("_", " ")
