"""A reviewer's decisions. Each function gives the events, or refuses."""

from collections.abc import Sequence

from arena.debate import events as ev
from arena.debate import referee
from arena.debate.events import Person, Player, Standing
from arena.debate.flow import escalation
from arena.debate.state import AUTHORING, CLOSED, LIMITS, REVIEW, SIMULATION, WAITING, Hypothesis, Status
from arena.errors import Refusal
from config import PERSON
from config.sections import Points
from science.simulations.claims import Verdict
from scoring import Cause, Severity


def approve(h: Hypothesis, by: Person, reason: str, points: Points) -> list[ev.Event]:
    if h.repair_awaits_reviewer:
        fixed = [case.id for case in h.having(Standing.UPHELD) if case.severity is Severity.MAJOR]
        passed = ev.Decided(by=by, decision="go_on", stage=h.stage + 1, reason=reason)
        return [referee.adoption(h, fixed, points), passed]
    if h.failing and h.status not in CLOSED:
        more = ", `!return 2` allows more debate" if h.cause in LIMITS else ""
        raise Refusal(
            "{} cannot be approved while a check fails: {} `!override {} REASON` waives that finding"
            + more
            + ", and the author can `!revise` it.",
            h.id,
            h.failing[0].message,
            h.id,
        )
    require(h, WAITING, "approve")
    if h.cause in LIMITS:
        return [ev.Decided(by=by, decision="extend", stage=h.stage, reason=reason, allowance=h.cause)]
    if h.status is Status.ESCALATED and not is_back_from_the_lab(h):
        return [ev.Decided(by=by, decision="go_on", stage=h.stage + 1, reason=reason)]
    return [ev.Decided(by=by, decision="approve", stage=REVIEW, reason=reason)]


def reject(h: Hypothesis, by: Person, reason: str) -> list[ev.Event]:
    require_unclosed(h, "reject")
    return [ev.Decided(by=by, decision="reject", stage=h.stage, reason=reason)]


def send_back(h: Hypothesis, by: Person, stage: int, reason: str, *, can_ask: bool) -> list[ev.Event]:
    require(h, (*WAITING, Status.PAUSED, Status.RETURNED), "return")
    if stage not in stages_behind(h):
        choices = " or ".join(map(str, stages_behind(h)))
        raise Refusal("{} has not reached stage {}. Return it to stage {}.", h.id, stage, choices)
    decided = ev.Decided(
        by=by,
        decision="return",
        stage=stage,
        reason=reason,
        allowance=h.cause if h.cause in LIMITS else None,
        reason_owed=can_ask and not reason,
    )
    waits = can_ask and (stage != AUTHORING or h.generated)
    if reason:
        return [decided, objection(h, by, reason)]
    return [decided, ev.Paused(cause=ev.PauseCause.REASON)] if waits else [decided]


def stages_behind(h: Hypothesis) -> range:
    """The stages that a reviewer can send it back to."""
    return range(1, REVIEW if h.trial or h.stage >= SIMULATION else SIMULATION)


def objection(h: Hypothesis, by: Person, reason: str) -> ev.Objected:
    critique = ev.Critique(id=h.critique_id(), argument=reason, player=Player(holder=PERSON, person=by))
    return ev.Objected(by=by, critique=critique)


def override(h: Hypothesis, by: Person, reason: str, only: Sequence[str]) -> list[ev.Event]:
    require_unclosed(h, "override")
    flaws = [case.id for case in h.major_flaws] if h.findings is not None else []
    if not flaws:
        raise Refusal("{} has no failed check or upheld major flaw to override. See `!show {}`.", h.id, h.id)
    if unknown := [id_ for id_ in only if id_ not in flaws]:
        raise Refusal("{} is not an open flaw of {}. Choose from {}.", unknown[0], h.id, ", ".join(flaws))
    return [ev.Overridden(by=by, critiques=tuple(dict.fromkeys(only or flaws)), reason=reason)]


def reopen(h: Hypothesis, by: Person, reason: str) -> list[ev.Event]:
    require(h, CLOSED, "reopen")
    reopened = ev.Reopened(by=by, reason=reason)
    if h.findings is None or h.stage == REVIEW:
        return [reopened]
    return [reopened, escalation(h, Cause.REOPENED, reason, by)]


def after_measurement(h: Hypothesis, measured: ev.Measured) -> list[ev.Event]:
    """A contradiction needs a new card wherever an approval stands or is one step away.

    Anywhere else the work goes on undisturbed, since the way to an approval leads past a new card.
    """
    is_due = h.status in (Status.APPROVED, Status.IN_REVIEW) or is_back_from_the_lab(h)
    if measured.verdict is not Verdict.REFUTED or not is_due:
        return []
    # It has passed the earlier stages, and stays in the last.
    escalated = escalation(h, Cause.MEASUREMENT, by=measured.by).model_copy(update={"stage": REVIEW})
    return [ev.Reopened(by=measured.by, reason=""), escalated] if h.status is Status.APPROVED else [escalated]


def is_back_from_the_lab(h: Hypothesis) -> bool:
    return h.cause is Cause.MEASUREMENT


def require_unclosed(h: Hypothesis, verb: str) -> None:
    require(h, [status for status in Status if status not in CLOSED], verb)


def require(h: Hypothesis, statuses: Sequence[Status], verb: str) -> None:
    """Refuses, with what can be done instead, unless the hypothesis has one of these statuses."""
    if h.status not in statuses:
        raise Refusal(f"Cannot {verb} {{0}}: " + _INSTEAD[h.status], h.id)


_INSTEAD = {
    Status.OPEN: "it has not been debated yet. `!challenge {0}` starts that.",
    Status.RUNNING: "its debate is running. Wait for it, or `!stop {0}`.",
    Status.PAUSED: "its debate is paused. `!resume {0}` continues it.",
    **dict.fromkeys(WAITING, "it waits for a reviewer: `!approve {0}`, `!reject {0}` or `!return {0} 2`."),
    Status.RETURNED: "it is back with its author, who can `!revise {0} TEXT` or `!appeal {0} REASON`.",
    Status.APPROVED: "it is approved already. A reviewer can `!reopen {0}`.",
    Status.REJECTED: "it is rejected already. A reviewer can `!reopen {0}`.",
    Status.WITHDRAWN: "it was withdrawn. A reviewer can `!reopen {0}`.",
}
