"""What the agents are told about a debate."""

from collections.abc import Sequence

from agents.turns import Brief, Candidate, Contention
from arena.debate.events import Remarked, Standing
from arena.debate.state import Case, Hypothesis
from config import BUILTIN
from science import Finding, notable
from science.findings import NOTHING
from science.simulations.claims import Verdict
from scoring import Severity, Stance

RECENT_REMARKS = 8
_MAX_RESTING = 3


def brief_for(h: Hypothesis, remarks: Sequence[Remarked]) -> Brief:
    # Minor flaws and ambiguous rulings hold nothing up and can pile up, so only the latest are shown.
    minor = [case for case in h.having(Standing.UPHELD) if case.severity is Severity.MINOR]
    shown = [
        *h.major_flaws,
        *minor[-_MAX_RESTING:],
        *h.having(Standing.AMBIGUOUS)[-_MAX_RESTING:],
        *h.having(Standing.PENDING),
    ]
    settled = [c for c in h.cases.values() if not c.is_open and c.standing is not Standing.REPEAT]
    candidate = None
    if h.offer and h.offer.checked and h.offer.passes_checks:
        repair = h.offer.version
        candidate = Candidate(
            repair.text, _informative(h.offer.checked.findings), computed=repair.player.holder == BUILTIN
        )
    return Brief(
        text=h.text,
        findings=_informative(h.findings or ()),
        unread=h.unread,
        simulation=h.trial.text if h.trial and h.trial.is_evidence else "",
        waived=h.waived,
        open=tuple(map(_contention, shown)),
        settled=tuple(map(_contention, settled)),
        thread=(
            *_measurements(h),
            *(f"{'The author' if r.by.id == h.author.id else 'A colleague'}: {r.text}" for r in remarks),
        ),
        candidate=candidate,
        failed_repair=h.failed_repair,
    )


def _measurements(h: Hypothesis) -> list[str]:
    """They are a person's word, as remarks are. Contradictions are the last to be left out."""
    ranked = sorted(h.measurements, key=lambda m: m.verdict is Verdict.REFUTED)
    return [
        f"A lab result{'' if m.version == h.version else ' for an earlier version'}: {m.text}. {m.message}"
        for m in ranked[-_MAX_RESTING:]
    ]


def _informative(findings: Sequence[Finding]) -> tuple[Finding, ...]:
    return tuple(finding for finding in notable(findings) if finding.message != NOTHING)


def _contention(case: Case) -> Contention:
    critique = case.critique
    return Contention(
        id=case.id,
        kind=critique.kind,
        severity=case.severity,
        quote=critique.quote,
        argument=critique.argument,
        standing=_standing(case),
        needs_ruling=case.standing is Standing.PENDING,
        proven=critique.finding is not None,
        simulated=critique.simulated,
        stance=case.reply.stance if case.reply else Stance.ABSTAIN,
        answer=case.reply.argument if case.reply else "",
        ruling=case.ruling,
    )


def _standing(case: Case) -> str:
    match case.standing:
        case Standing.PENDING if case.upheld_before:
            return "upheld against an earlier version; awaits a ruling on whether this one still has it"
        case Standing.PENDING:
            return "awaits a ruling"
        case Standing.UPHELD if case.critique.finding:
            return "proven by a check"
        case Standing.AMBIGUOUS:
            return "left for a reviewer"
        case Standing.OVERRIDDEN | Standing.ACCEPTED:
            return "set aside by a reviewer"
    return case.standing.value
