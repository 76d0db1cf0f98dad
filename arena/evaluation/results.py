"""What each method said of a case, and what that took."""

from dataclasses import dataclass
from enum import StrEnum

from agents.models import Spend
from arena.evaluation.cases import Case


class Method(StrEnum):
    CHECKS = "checks"
    JUDGE = "lone_judge"
    VOTE = "vote"
    ARENA = "arena"

    @property
    def caption(self) -> str:
        names = {"checks": "checks alone", "lone_judge": "lone judge", "vote": "majority vote"}
        return names.get(self.value, self.value)


class Verdict(StrEnum):
    FLAGGED = "flagged"
    PASSED = "passed"
    UNDECIDED = "undecided"


@dataclass(frozen=True)
class Answer:
    verdict: Verdict
    reason: str = ""
    calls: tuple[Spend, ...] = ()


@dataclass(frozen=True)
class Result:
    case: Case
    answers: dict[Method, Answer]
    """Of every method that applies."""

    def is_right(self, method: Method) -> bool:
        return (self.answers[method].verdict is Verdict.FLAGGED) == self.case.flawed


class Stopped(Exception):
    """The run cannot go on. What stopped it says nothing about any method."""
