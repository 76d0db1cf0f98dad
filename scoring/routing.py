"""Where a hypothesis goes after a round."""

from dataclasses import dataclass
from enum import StrEnum

MAX_SETBACKS = 3


class Route(StrEnum):
    PASS = "PASS"
    PASS_WITH_REPAIR = "PASS_WITH_REPAIR"
    REPAIR = "REPAIR"
    REJECT = "REJECT"
    ESCALATE = "ESCALATE"


class RepairState(StrEnum):
    NONE = "none"
    FAILED = "failed"
    UNDECIDED = "undecided"
    HOLDS = "holds"


class Cause(StrEnum):
    """Why a hypothesis was escalated. `route` gives the first five; the rest arise outside a ruling."""

    SETBACKS = "setbacks"
    AMBIGUOUS = "ambiguous"
    PANEL_SPLIT = "panel_split"
    CRASH = "crash"
    HIGH_STAKES = "high_stakes"
    ROUND_LIMIT = "round_limit"
    BUDGET = "budget"
    UNUSABLE_REPLY = "unusable_reply"
    APPEAL = "appeal"
    REOPENED = "reopened"
    MEASUREMENT = "measurement"


@dataclass(frozen=True)
class Situation:
    """All that a route depends on. Points are not among it."""

    major_flaw_open: bool = False
    repair: RepairState = RepairState.NONE
    earlier_setbacks: int = 0
    """Failed repairs and rejections since a person last acted, this round's not counted."""
    ambiguous: bool = False
    panel_split: bool = False
    crashed: bool = False
    unseen_high_stakes: bool = False


def route(situation: Situation) -> tuple[Route, Cause | None]:
    """The route, with its cause if it is an escalation. The first rule that applies wins."""
    undecided = situation.repair is RepairState.UNDECIDED
    if situation.major_flaw_open and not undecided:
        if situation.earlier_setbacks + 1 >= MAX_SETBACKS:
            return Route.ESCALATE, Cause.SETBACKS
        # A repair that leaves a major flaw open has failed, whatever it was called.
        return (Route.REJECT if situation.repair is RepairState.NONE else Route.REPAIR), None
    for applies, cause in (
        (situation.ambiguous or undecided, Cause.AMBIGUOUS),
        (situation.panel_split, Cause.PANEL_SPLIT),
        (situation.crashed, Cause.CRASH),
        (situation.unseen_high_stakes, Cause.HIGH_STAKES),
    ):
        if applies:
            return Route.ESCALATE, cause
    return (Route.PASS_WITH_REPAIR if situation.repair is RepairState.HOLDS else Route.PASS), None
