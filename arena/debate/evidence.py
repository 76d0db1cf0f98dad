"""Runs the checks, and enters what they prove into the debate."""

import science
from arena.debate.events import Checked, Critique, RepairChecked, Standing
from arena.debate.state import Hypothesis, Version
from config import Settings
from science import Finding, Report, Status, isolated
from science.succession import successors
from science.wolfram import with_second_opinion


async def report_on(text: str, settings: Settings) -> Report:
    return await with_second_opinion(await isolated.check_text(text), text, settings.wolfram)


async def check_version(h: Hypothesis, settings: Settings) -> Checked:
    report = await report_on(h.text, settings)
    unclaimed = [finding for finding in report.failures if finding.fingerprint not in h.waived]
    cases = [
        case
        for case in h.having(Standing.UPHELD, Standing.VANISHED)
        if case.critique.finding and not case.critique.simulated
    ]
    flaws = [finding for case in cases if (finding := case.critique.finding)]
    before = [*flaws, *(finding for finding in h.earlier_findings if finding not in flaws)]
    critiques = []
    for case, now in zip(cases, successors(before, report.findings), strict=False):
        if now and now in unclaimed:
            # The same flaw in a new version: it keeps its id and earns no more points.
            unclaimed.remove(now)
            critiques.append(_proven(case.id, now))
        else:
            fate = Standing.FIXED if now and now.status is Status.PASS else Standing.VANISHED
            critiques.append(case.critique.model_copy(update={"standing": fate}))
    for case in h.having(Standing.FIXED):
        old = case.critique.finding
        if back := next((new for new in unclaimed if old and new.fingerprint == old.fingerprint), None):
            unclaimed.remove(back)
            critiques.append(_proven(case.id, back))
    critiques += [_proven(h.critique_id(offset), finding) for offset, finding in enumerate(unclaimed)]
    return Checked(findings=report.findings, unread=report.unread, critiques=tuple(critiques))


async def check_repair(h: Hypothesis, settings: Settings) -> RepairChecked:
    assert h.offer is not None and h.findings is not None
    text = h.offer.version.text
    if len(text) > science.MAX_TEXT_LENGTH:
        return RepairChecked(findings=(), faults=("It is longer than a hypothesis may be.",))
    if text.split() == h.text.split():
        return RepairChecked(findings=h.findings, faults=("It changes nothing.",))
    report = await report_on(text, settings)
    faults = science.repair_faults(h.findings, report.findings, h.waived)
    if not faults and any(text.split() == version.text.split() for version in _since_revision(h)):
        faults = ("It brings back an earlier version.",)
    values = () if faults else await isolated.new_values(h.text, text)
    return RepairChecked(findings=report.findings, unread=report.unread, faults=faults, new_values=values)


def _since_revision(h: Hypothesis) -> list[Version]:
    return h.versions[max(at for at, version in enumerate(h.versions) if not version.is_repair) :]


def _proven(critique_id: str, finding: Finding) -> Critique:
    return Critique(
        id=critique_id,
        kind=finding.kind,
        quote=finding.quote,
        argument=finding.message,
        standing=Standing.UPHELD,
        finding=finding,
    )
