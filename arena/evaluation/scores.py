"""Each method's figures."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from arena.evaluation.results import Method, Result, Verdict
from arena.evaluation.statistics import mcnemar, wilson

LEVEL = 0.05


@dataclass(frozen=True)
class Share:
    value: float
    low: float
    high: float


@dataclass(frozen=True)
class Contrast:
    """The arena against one cheaper method, on the same cases."""

    only_arena_right: int
    only_this_right: int
    p: float
    """Multiplied by the number of comparisons (Bonferroni)."""
    outside_noise: bool


@dataclass(frozen=True)
class Score:
    method: Method
    precision: Share | None
    recall: Share | None
    caught: int
    missed: int
    undecided_flawed: int
    false_alarms: int
    cleared: int
    undecided_sound: int
    calls: int
    input_tokens: int
    output_tokens: int
    usd: float
    price_assumed: bool
    against_arena: Contrast | None


def scores(results: Sequence[Result]) -> dict[Method, Score]:
    return {method: _score(method, results) for method in results[0].answers}


def _score(method: Method, results: Sequence[Result]) -> Score:
    counts = Counter((result.case.flawed, result.answers[method].verdict) for result in results)
    calls = [call for result in results for call in result.answers[method].calls]
    caught, false_alarms = counts[True, Verdict.FLAGGED], counts[False, Verdict.FLAGGED]
    return Score(
        method=method,
        precision=_share(caught, caught + false_alarms),
        recall=_share(caught, sum(result.case.flawed for result in results)),
        caught=caught,
        missed=counts[True, Verdict.PASSED],
        undecided_flawed=counts[True, Verdict.UNDECIDED],
        false_alarms=false_alarms,
        cleared=counts[False, Verdict.PASSED],
        undecided_sound=counts[False, Verdict.UNDECIDED],
        calls=len(calls),
        input_tokens=sum(call.input_tokens for call in calls),
        output_tokens=sum(call.output_tokens for call in calls),
        usd=round(sum(call.usd for call in calls), 6),
        price_assumed=any(call.price_assumed for call in calls),
        against_arena=None if method is Method.ARENA else _contrast(method, results),
    )


def _share(hits: int, total: int) -> Share | None:
    return Share(*(round(value, 4) for value in (hits / total, *wilson(hits, total)))) if total else None


def _contrast(method: Method, results: Sequence[Result]) -> Contrast:
    pairs = Counter((result.is_right(Method.ARENA), result.is_right(method)) for result in results)
    wins, losses = pairs[True, False], pairs[False, True]
    p = min(1.0, mcnemar(wins, losses) * (len(results[0].answers) - 1))
    return Contrast(wins, losses, p, p < LEVEL)
