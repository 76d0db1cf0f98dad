"""Code's tests of what a repair does to a simulated claim."""

from collections.abc import Iterator

from science.simulations.claims import Claim
from science.simulations.parameters import BadRequest
from science.simulations.questions import Question, prepare
from science.simulations.requests import read_request
from science.simulations.stated import times_stated
from science.simulations.trials import Figure

MOST_MOVED = 2.0
"""The factor by which a threshold may be eased. Past it the claim is another, and the author's to make."""
MOST_SLACK = 0.25
"""How far beyond the result an eased threshold may lie, as a share of the result."""


def claim_faults(requests: tuple[str, str], texts: tuple[str, str], result: Figure | None) -> tuple[str, ...]:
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
    return (*_emptying(old.claim, new.claim, result), *_mismatches(old, new, texts))


def _kind(question: Question) -> object:
    return question.claim and (question.setup.template, question.claim.output, question.claim.op)


def _emptying(old: Claim, new: Claim, result: Figure | None) -> Iterator[str]:
    emptied = f"It moves the claim from {old.text} to {new.text}"
    for sign in {"<": (1,), ">": (-1,), "=": (1, -1)}[old.op]:
        was, now = (claim.value + sign * claim.tolerance * (old.op == "=") for claim in (old, new))
        if sign * (now - was) <= 1e-9 * abs(was):
            continue
        if was * now <= 0 or not 1 / MOST_MOVED <= now / was <= MOST_MOVED:
            yield f"{emptied}, which is another claim. Only its author can make that."
            return
        if result is None:
            continue
        # The first bound is for temperatures, where a quarter of the kelvin would allow almost anything.
        slack = min(max(abs(result.value - was), 2 * old.tolerance), MOST_SLACK * abs(result.value))
        if sign * (now - result.value) > max(slack, 2 * result.error):
            yield f"{emptied}, so far past the result of {result.text} that it says little."
            return


def _mismatches(old: Question, new: Question, texts: tuple[str, str]) -> Iterator[str]:
    before, after = ({given.name: given.text for given in q.setup.inputs} for q in (old, new))
    assert old.request.claim and new.request.claim
    before["the claim"], after["the claim"] = old.request.claim.value, new.request.claim.value
    for name, was in before.items():
        times = times_stated(was, texts[0])
        now = after.get(name, was)
        if now != was and 0 < times <= times_stated(was, texts[1]) and not times_stated(now, texts[1]):
            yield f"It changes {name} to {now} for the simulation, while the text still says {was}."
