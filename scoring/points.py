"""What a ruling earns. The judge classifies; this module gives the points."""

from enum import StrEnum

from config.sections import Points


class Severity(StrEnum):
    MAJOR = "major"
    MINOR = "minor"


class Stance(StrEnum):
    REFUTE = "refute"
    CONCEDE = "concede"
    ABSTAIN = "abstain"


class Verdict(StrEnum):
    VALID = "valid"
    INVALID = "invalid"
    AMBIGUOUS = "ambiguous"


class Merit(StrEnum):
    """A reason for points, good or bad."""

    CHECKED_FLAW = "checked_flaw"
    ARGUED_FLAW = "argued_flaw"
    FALSE_ALARM = "false_alarm"
    INVENTED_CRITIQUE = "invented_critique"
    ACKNOWLEDGEMENT = "acknowledgement"
    REFUTATION = "refutation"
    CONCESSION = "concession"
    REPAIR = "repair"
    INVENTED_DEFENCE = "invented_defence"

    @property
    def seat(self) -> str:
        defends = self in (Merit.REFUTATION, Merit.CONCESSION, Merit.REPAIR, Merit.INVENTED_DEFENCE)
        return "defender" if defends else "challenger"


def merits(
    verdict: Verdict,
    severity: Severity,
    stance: Stance,
    *,
    by_check: bool = False,
    invented_critique: bool = False,
    invented_defence: bool = False,
) -> list[Merit]:
    """What the ruling on one critique earns. The caller sees to it that each is given once."""
    earned = []
    if verdict is Verdict.INVALID:
        earned.append(Merit.INVENTED_CRITIQUE if invented_critique else Merit.FALSE_ALARM)
        if stance is Stance.REFUTE and not invented_defence:
            earned.append(Merit.REFUTATION)
    elif verdict is Verdict.VALID and severity is Severity.MAJOR:
        earned.append(Merit.CHECKED_FLAW if by_check else Merit.ARGUED_FLAW)
        if stance is Stance.CONCEDE and not invented_defence:
            earned.append(Merit.CONCESSION)
    if invented_defence and stance is not Stance.ABSTAIN and verdict is not Verdict.AMBIGUOUS:
        earned.append(Merit.INVENTED_DEFENCE)
    return earned


def worth(merit: Merit, points: Points) -> int:
    return {
        Merit.CHECKED_FLAW: points.flaw,
        Merit.ARGUED_FLAW: points.flaw,
        Merit.FALSE_ALARM: points.false_alarm,
        Merit.INVENTED_CRITIQUE: points.invention,
        Merit.ACKNOWLEDGEMENT: points.acknowledgement,
        Merit.REFUTATION: points.refutation,
        Merit.CONCESSION: points.acknowledgement,
        Merit.REPAIR: points.repair,
        Merit.INVENTED_DEFENCE: points.invention,
    }[merit]
