"""Where each of a campaign's hypotheses has got to, and what each stage took."""

from collections.abc import Sequence
from dataclasses import dataclass

from arena.debate.state import AUTHORING, REVIEW, WAITING, Hypothesis, Status
from arena.ledger.accounts import Effort

NAMES = {1: "Drafting", 2: "Checks", 3: "Simulation", 4: "Review"}
_ENDED = (Status.REJECTED, Status.RETURNED, Status.WITHDRAWN)


@dataclass
class Step:
    """What entered is the sum of the next five, and what passed enters the next step."""

    stage: int
    entered: int = 0
    merged: int = 0
    dropped: int = 0
    waiting: int = 0
    """For a person."""
    under_way: int = 0
    passed: int = 0
    skipped: int = 0
    """Those of `passed` that no simulation settled."""
    seconds: float = 0.0
    calls: int = 0
    tokens: int = 0
    usd: float = 0.0

    @property
    def name(self) -> str:
        return NAMES[self.stage]


def funnel(members: Sequence[Hypothesis], efforts: dict[int, Effort]) -> list[Step]:
    """A redrafted hypothesis counts once, where its latest draft is."""
    steps = [Step(stage, **efforts.get(stage, Effort())._asdict()) for stage in range(AUTHORING, REVIEW + 1)]
    for h in members:
        *behind, step = steps[: h.reached]
        for passed in behind:
            passed.entered += 1
            passed.passed += 1
        steps[2].skipped += h.reached == REVIEW and not h.is_simulated
        step.entered += 1
        if h.status is Status.APPROVED:
            step.passed += 1
        elif h.dropped and h.dropped.duplicate_of:
            step.merged += 1
        elif h.status in _ENDED:
            step.dropped += 1
        elif h.status in WAITING or h.needs_a_person:
            step.waiting += 1
        else:
            step.under_way += 1
    return steps
