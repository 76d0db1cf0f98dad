import pytest

from config.sections import Points
from scoring import Merit, Severity, Stance, Verdict, merits, worth


@pytest.mark.parametrize(
    ("verdict", "severity", "stance", "flags", "challenger", "defender"),
    [
        ("valid", "major", "refute", {}, 10, 0),
        ("valid", "major", "concede", {}, 10, 4),
        ("valid", "minor", "concede", {}, 0, 0),
        ("invalid", "major", "refute", {}, -4, 6),
        ("invalid", "minor", "concede", {}, -4, 0),
        ("invalid", "major", "abstain", {}, -4, 0),
        ("invalid", "major", "refute", {"invented_critique": True}, -8, 6),
        ("invalid", "major", "refute", {"invented_defence": True}, -4, -8),
        ("valid", "major", "refute", {"invented_defence": True}, 10, -8),
        ("valid", "major", "abstain", {"invented_defence": True}, 10, 0),
        ("ambiguous", "major", "refute", {"invented_critique": True, "invented_defence": True}, 0, 0),
    ],
)
def test_points_for_a_ruling(verdict, severity, stance, flags, challenger, defender):
    earned = merits(Verdict(verdict), Severity(severity), Stance(stance), **flags)
    totals = [
        sum(worth(m, Points()) for m in earned if m.seat == seat) for seat in ("challenger", "defender")
    ]
    assert totals == [challenger, defender]


def test_a_flaw_that_a_check_found_is_told_apart():
    assert merits(Verdict.VALID, Severity.MAJOR, Stance.ABSTAIN, by_check=True) == [Merit.CHECKED_FLAW]


def test_settings_change_every_value():
    ones = Points(**dict.fromkeys(Points.model_fields, 1))
    assert {worth(merit, ones) for merit in Merit} == {1}
