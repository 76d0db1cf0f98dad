"""Code's tests of what a repair does to a simulated claim."""

import math
from collections.abc import Collection, Iterator
from typing import cast

from science.simulations.claims import Claim
from science.simulations.parameters import BadRequest
from science.simulations.questions import Question, prepare
from science.simulations.requests import read_request
from science.simulations.stated import is_stated, times_stated
from science.simulations.trials import Figure

MOST_MOVED = 2.0
"""The factor by which a threshold or an input may move. A larger change is the author's to make."""
MOST_SLACK = 0.25
"""How far beyond the result an eased threshold may lie, as a share of the result."""


def claim_faults(
    requests: tuple[str, str], texts: tuple[str, str], result: Figure | None, assumed: Collection[str] = ()
) -> tuple[str, ...]:
    """Each pair is before and after. `result` is the repair's own, if it has been simulated."""
    try:
        old = prepare(read_request(requests[0]))
    except BadRequest:
        return ()
    if old.claim is None:
        return ()
    try:
        new = prepare(read_request(requests[1])) if requests[1] else None
    except BadRequest as error:
        return (f"Its simulation cannot be set up: {error}",)
    if not (new and new.claim and _kind(new) == _kind(old)):
        return (f"It no longer puts {old.claim.text} to the {old.setup.template} simulation.",)
    return (*_emptying(old.claim, new.claim, result), *_mismatches(old, new, texts, assumed))


def _kind(question: Question) -> object:
    return question.claim and (question.setup.template, question.claim.output, question.claim.op)


def _emptying(old: Claim, new: Claim, result: Figure | None) -> Iterator[str]:
    emptied = f"It moves the claim from {old.text} to {new.text}"
    for sign in {"<": (1,), ">": (-1,), "=": (1, -1)}[old.op]:
        was, now = (claim.value + sign * claim.tolerance * (old.op == "=") for claim in (old, new))
        if sign * (now - was) <= 1e-9 * abs(was):
            continue
        if not _is_near(was, now):
            yield f"{emptied}, which is another claim. Only its author can make that."
            return
        if result is None:
            continue
        # The first bound is for temperatures, where a quarter of the kelvin would allow almost anything.
        slack = min(max(abs(result.value - was), 2 * old.tolerance), MOST_SLACK * abs(result.value))
        if sign * (now - result.value) > max(slack, 2 * result.error):
            yield f"{emptied}, so far past the result of {result.text} that it says little."
            return


def _mismatches(
    old: Question, new: Question, texts: tuple[str, str], assumed: Collection[str]
) -> Iterator[str]:
    """Reviewers read the prose, so it must tell of every change to the request."""
    assert old.request.claim and new.request.claim and old.claim and new.claim
    was, now = old.request.claim.value, new.request.claim.value
    if (old.claim.value, old.claim.tolerance) != (new.claim.value, new.claim.tolerance):
        yield from _untold("the claim", was, now, texts, times_stated(now, texts[1]) > 0)
    before, after = old.request.params, new.request.params
    for name in before.keys() - after.keys():
        if is_stated(old, name, texts[1]):
            yield f"It leaves {name} out of the simulation, while the text still says {before[name]}."
    for name, now in after.items():
        # What the author's own prose says is a correction of the set-up, however large.
        is_correction = is_stated(new, name, texts[0]) and not (
            name in before and is_stated(old, name, texts[0])
        )
        if is_correction or _equal(old.setup.values.get(name), new.setup[name]):
            continue
        yield from _untold(name, before.get(name, ""), now, texts, is_stated(new, name, texts[1]))
        first, second = old.setup.values.get(name), new.setup[name]
        is_settled = name not in assumed and isinstance(first, float)
        if is_settled and first is not None and not _is_near(first, second):
            yield f"It changes {name} to {now}, which is another case. Only its author can choose that."


def _untold(name: str, was: str, now: str, texts: tuple[str, str], is_told: bool) -> Iterator[str]:
    if 0 < times_stated(was, texts[0]) <= times_stated(was, texts[1]):
        yield f"It changes {name} to {now} for the simulation, while the text still says {was}."
    elif not is_told:
        yield f"It changes {name} to {now} for the simulation, and the text does not say so."


def _equal(first: object, second: object) -> bool:
    both = isinstance(first, float) and isinstance(second, float)
    return math.isclose(cast(float, first), cast(float, second)) if both else first == second


def _is_near(first: float, second: float) -> bool:
    return first * second > 0 and 1 / MOST_MOVED <= second / first <= MOST_MOVED
