"""The agents that need no model. They say only what the checks prove."""

from agents.turns import Answer, Brief, Challenge, Defence, Judgement, Opinion, RepairOpinion
from science import NoRepair, isolated
from scoring import Stance, Verdict

_REFUTED = "Only the author can say whether the design or the prediction should change."


class BuiltinAgent:
    async def challenge(self, brief: Brief) -> Challenge:
        # Code has entered the failed checks already, and they are presented in this seat's name.
        return Challenge(critiques=[])

    async def defend(self, brief: Brief) -> Defence:
        answers = [
            Answer(id=critique.id, argument="", stance=Stance.CONCEDE)
            if critique.proven
            else Answer(id=critique.id, argument="No check decides this.", stance=Stance.ABSTAIN)
            for critique in brief.open
        ]
        if not any(critique.proven for critique in brief.open):
            return Defence(answers=answers)
        if any(critique.proven and critique.simulated for critique in brief.open):
            return Defence(answers=answers, repair_note=_REFUTED)
        found = await isolated.find_repair(brief.text, brief.waived)
        if isinstance(found, NoRepair):
            return Defence(answers=answers, repair_note=found.reason)
        note = f"{found.explanation} {found.unproven}".strip()
        return Defence(answers=answers, repair=found.text, repair_note=note)

    async def judge(self, brief: Brief) -> Judgement:
        rulings = [
            Opinion(id=critique.id, reason="No check decides this.", verdict=Verdict.AMBIGUOUS)
            for critique in brief.open
            if critique.needs_ruling
        ]
        if brief.candidate is None:
            return Judgement(rulings=rulings)
        proven = [critique.id for critique in brief.open if critique.proven]
        if brief.candidate.computed:
            reason = "It changes only what failed, and that now passes."
            return Judgement(rulings=rulings, repair=RepairOpinion(reason=reason, fixes=proven, claim="kept"))
        reason = "It fails no check, but no check can tell whether it still makes the author's claim."
        return Judgement(rulings=rulings, repair=RepairOpinion(reason=reason, fixes=proven, claim="unsure"))
