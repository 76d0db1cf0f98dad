"""How each event changes a hypothesis. Nothing else may change one."""

from dataclasses import replace
from functools import singledispatch

from arena.debate import events as ev
from arena.debate.events import Player, Standing
from arena.debate.state import (
    ANALYTICAL,
    AUTHORING,
    REVIEW,
    SIMULATION,
    Case,
    Hypothesis,
    Offer,
    Phase,
    Status,
    Version,
)
from config import PERSON
from science.simulations.claims import Verdict
from science.simulations.trials import CHECK
from scoring import Cause, RepairState, Route

# These stop a round in the middle, and it can go on from there.
_INTERRUPTIONS = (Cause.BUDGET, Cause.UNUSABLE_REPLY)


def apply(h: Hypothesis, event: ev.Event) -> None:
    if isinstance(event, ev.Remarked):
        return
    h.revision += 1
    if event.by is not None and not isinstance(event, ev.Measured):
        h.setbacks, h.managed, h.filtered = 0, False, False
        if isinstance(event, ev.Started | ev.Revised | ev.Defended) or h.status is Status.OPEN:
            h.sponsor = event.by
    _change(event, h)
    if h.findings is not None:
        h.reached = max(h.reached, h.stage)


@singledispatch
def _change(event: ev.Event, h: Hypothesis) -> None:
    raise TypeError(f"no rule for {type(event).__name__}")


@_change.register
def _submitted(event: ev.Submitted, h: Hypothesis) -> None:
    h.author = h.sponsor = event.by
    writer = Player(holder=event.drafter) if event.drafter else Player(holder=PERSON, person=event.by)
    h.versions.append(Version(event.text, writer))
    h.campaign, h.managed = event.campaign, bool(event.campaign)
    h.filtered, h.generated = event.filtered, bool(event.drafter)


@_change.register
def _revised(event: ev.Revised, h: Hypothesis) -> None:
    h.generated = False
    _new_draft(h, Version(event.text, Player(holder=PERSON, person=event.by)))


@_change.register
def _redrafted(event: ev.Redrafted, h: Hypothesis) -> None:
    # Else the limit on setbacks would hand reviewers the drafts that the limit on redrafts is there to drop.
    h.redrafts, h.setbacks = h.redrafts + 1, 0
    _new_draft(h, Version(event.text, Player(holder=event.drafter)))


@_change.register
def _dropped(event: ev.Dropped, h: Hypothesis) -> None:
    h.status, h.dropped, h.generated = Status.REJECTED, event, False
    _new_round(h, max(h.stage, ANALYTICAL))


@_change.register
def _measured(event: ev.Measured, h: Hypothesis) -> None:
    h.measurements.append(event)


def _new_draft(h: Hypothesis, version: Version) -> None:
    h.versions.append(version)
    h.reached, h.redraft_reason = AUTHORING, ""
    h.earlier_findings = h.findings or h.earlier_findings
    h.findings, h.unread, h.experiment, h.failed_repair = None, (), "", ""
    h.trial = None
    h.rounds_before_version = h.rounds
    # Checks will say whether their own flaws are gone. For an argued flaw only the judge can.
    for case in h.having(Standing.UPHELD, Standing.AMBIGUOUS):
        if case.critique.finding is None:
            case.standing, case.reply = Standing.PENDING, None
    _new_round(h, ANALYTICAL)
    if h.status is not Status.OPEN or h.campaign:
        h.status = Status.RUNNING


@_change.register
def _started(event: ev.Started, h: Hypothesis) -> None:
    if h.stage == REVIEW:
        _new_round(h, ANALYTICAL)
    h.status, h.step, h.turn_granted = Status.RUNNING, event.step, True
    if event.by and h.owes_reason(event.by):
        h.reason_owed_by = None
    h.high_stakes |= event.high_stakes
    if event.rounds:
        h.rounds_wanted = h.rounds + event.rounds


@_change.register
def _checked(event: ev.Checked, h: Hypothesis) -> None:
    h.findings, h.unread = event.findings, event.unread
    for critique in event.critiques:
        _enter(h, critique)


@_change.register
def _challenged(event: ev.Challenged, h: Hypothesis) -> None:
    if h.phase is Phase.CHALLENGE:
        h.rounds += 1
    if h.stage == REVIEW:
        h.stage = ANALYTICAL
    for critique in event.critiques:
        _enter(h, critique)
    h.awards += event.awards
    h.high_stakes |= event.high_stakes
    h.experiment = event.experiment or h.experiment
    _turn_taken(h, "challenger", event.player, Phase.DEFEND)


@_change.register
def _defended(event: ev.Defended, h: Hypothesis) -> None:
    if h.phase is Phase.CHALLENGE:
        h.rounds += 1  # A person answers after an escalation, which opens a round.
    for reply in event.replies:
        case = h.cases[reply.critique]
        case.reply, case.defender = reply, event.player
        if case.standing is Standing.AMBIGUOUS and event.by:
            case.standing = Standing.PENDING
    if event.text:
        h.offer = Offer(Version(event.text, event.player, is_repair=True, note=event.note))
    _turn_taken(h, "defender", event.player, Phase.JUDGE)


@_change.register
def _repair_checked(event: ev.RepairChecked, h: Hypothesis) -> None:
    assert h.offer is not None
    h.offer = Offer(replace(h.offer.version, new_values=event.new_values), event)


@_change.register
def _judged(event: ev.Judged, h: Hypothesis) -> None:
    for ruling in event.rulings:
        case = h.cases[ruling.critique]
        case.standing, case.severity, case.ruling = ruling.standing, ruling.severity, ruling.reason
        case.version = h.version
        case.upheld_before |= ruling.standing is Standing.UPHELD
    h.repair, h.split = event.repair, event.split
    h.failed_repair = event.reason if event.repair is RepairState.FAILED else ""
    if event.repair in (RepairState.NONE, RepairState.FAILED):
        h.offer = None
    h.awards += event.awards
    h.experiment = event.experiment or h.experiment
    _turn_taken(h, "judge", event.player, Phase.ROUTE)


@_change.register
def _adopted(event: ev.Adopted, h: Hypothesis) -> None:
    assert h.offer is not None and h.offer.checked is not None
    h.versions.append(h.offer.version)
    h.rounds_before_version = h.rounds
    h.findings, h.unread = h.offer.checked.findings, h.offer.checked.unread
    h.trial = h.offer.checked.trial
    for critique in event.fixed:
        h.cases[critique].standing = Standing.FIXED
    h.awards += event.awards
    h.offer = None


@_change.register
def _routed(event: ev.Routed, h: Hypothesis) -> None:
    h.routes.append(event.route)
    if event.route in (Route.REPAIR, Route.REJECT):
        h.setbacks += 1
    if event.cause not in _INTERRUPTIONS:
        undecided = h.offer if h.repair is RepairState.UNDECIDED else None
        _new_round(h, event.stage)
        h.offer = undecided
    if event.route is Route.ESCALATE:
        h.status, h.escalation = Status.ESCALATED, event
        h.card += 1
    elif event.stage == AUTHORING and h.generated:
        h.redraft_reason = event.reason
    elif event.stage == AUTHORING:
        h.status = Status.RETURNED


@_change.register
def _simulated(event: ev.Simulated, h: Hypothesis) -> None:
    h.rerun, h.stage = False, min(h.stage, SIMULATION)
    h.reached = max(h.reached, SIMULATION)
    h.refutation = event.trial if event.trial.verdict is Verdict.REFUTED else h.refutation
    if event.finding:
        h.trial = event.trial
        h.findings = (*(finding for finding in h.findings or () if finding.check != CHECK), event.finding)
    for critique in event.critiques:
        _enter(h, critique)
        h.cases[critique.id].reply = None


@_change.register
def _simulation_skipped(event: ev.SimulationSkipped, h: Hypothesis) -> None:
    h.stage = REVIEW


@_change.register
def _review_opened(event: ev.ReviewOpened, h: Hypothesis) -> None:
    h.status = Status.IN_REVIEW
    h.card += 1


@_change.register
def _paused(event: ev.Paused, h: Hypothesis) -> None:
    h.status, h.pause = Status.PAUSED, event


@_change.register
def _resumed(event: ev.Resumed, h: Hypothesis) -> None:
    h.status = Status.RUNNING


@_change.register
def _decided(event: ev.Decided, h: Hypothesis) -> None:
    h.decision, h.step, h.status = event, False, Status.RUNNING
    h.reason_owed_by = event.by if event.reason_owed else None
    if event.allowance is Cause.ROUND_LIMIT:
        h.rounds_forgiven = h.rounds
    elif event.allowance is Cause.BUDGET:
        h.budgets += 1
    if event.decision == "extend":
        return
    h.version_seen = h.version
    if event.decision in ("approve", "reject"):
        h.status = Status.APPROVED if event.decision == "approve" else Status.REJECTED
        return
    if event.decision == "go_on":
        for case in (*h.having(Standing.PENDING, Standing.AMBIGUOUS), *h.major_flaws):
            case.standing = Standing.ACCEPTED
    else:
        for case in h.having(Standing.AMBIGUOUS):
            case.standing = Standing.PENDING
    h.rounds_wanted = 0
    if event.decision == "return" and h.trial:
        h.rerun = event.stage == SIMULATION or not h.trial.is_evidence
    _new_round(h, event.stage)
    if event.stage == AUTHORING and h.generated:
        h.redrafts = -1  # A reviewer gets a new draft, whatever the limit.
    elif event.stage == AUTHORING:
        h.status = Status.RETURNED


@_change.register
def _objected(event: ev.Objected, h: Hypothesis) -> None:
    _enter(h, event.critique)
    if h.phase is Phase.JUDGE:
        h.phase = Phase.DEFEND
    if event.by and h.owes_reason(event.by):
        h.reason_owed_by = None
        if h.paused_for is ev.PauseCause.REASON:
            h.status = Status.RUNNING
    if h.status is Status.ESCALATED:
        h.card += 1
    elif h.status is Status.IN_REVIEW:
        h.status = Status.RUNNING
        _new_round(h, ANALYTICAL)


@_change.register
def _overridden(event: ev.Overridden, h: Hypothesis) -> None:
    h.overrides.append(event)
    for critique in event.critiques:
        h.cases[critique].standing = Standing.OVERRIDDEN
    # The repair was made for flaws that no longer count.
    h.offer = None
    if h.phase is Phase.JUDGE:
        h.phase = Phase.DEFEND
    if h.status is Status.ESCALATED:
        h.card += 1
    elif h.status is Status.RETURNED and not h.major_flaws:
        h.status = Status.RUNNING
        _new_round(h, ANALYTICAL)


@_change.register
def _withdrawn(event: ev.Withdrawn, h: Hypothesis) -> None:
    h.status, h.reason_owed_by = Status.WITHDRAWN, None


@_change.register
def _reopened(event: ev.Reopened, h: Hypothesis) -> None:
    h.status, h.decision = Status.OPEN if h.findings is None else Status.RUNNING, None
    h.dropped = None


def _enter(h: Hypothesis, critique: ev.Critique) -> None:
    if case := h.cases.get(critique.id):
        case.critique, case.standing = critique, critique.standing
    else:
        h.cases[critique.id] = Case(critique, critique.standing, critique.severity, h.version)


def _turn_taken(h: Hypothesis, seat: str, player: Player, following: Phase) -> None:
    h.players[seat] = player
    h.status, h.phase, h.turn_granted = Status.RUNNING, following, False


def _new_round(h: Hypothesis, stage: int) -> None:
    h.stage, h.phase, h.offer, h.repair = stage, Phase.CHALLENGE, None, RepairState.NONE
    h.split = False
