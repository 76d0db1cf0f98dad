"""The arena's answer on one text, from the real driver."""

import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from agents.models import LanguageModel
from agents.turns import Brief
from arena.app import open_app
from arena.debate.briefs import brief_for
from arena.debate.events import Checked, Event, Person, Started, Submitted
from arena.debate.replay import apply
from arena.debate.state import Hypothesis, Status
from arena.evaluation.results import Answer, Stopped, Verdict
from arena.evaluation.spending import ChargedModel, Tab
from arena.ids import LOCAL
from arena.ledger import hypotheses
from config import Settings
from science import Status as CheckStatus
from scoring import Cause

_AUTHOR = Person(id=LOCAL, name="The evaluation")


class Debated(NamedTuple):
    arena: Answer
    checks: Answer
    brief: Brief
    """The text and its findings, as the challenger first saw them."""


async def debate(
    text: str, settings: Settings, model_named: Callable[[str], LanguageModel], tab: Tab
) -> Debated:
    """Each text has a ledger of its own, so that no case bears on another."""
    with tempfile.TemporaryDirectory(prefix="arena-eval-") as home:
        apart = settings.model_copy(update={"home": Path(home)})
        async with open_app(apart, lambda name: ChargedModel(model_named(name), tab)) as app:
            async with app.ledger.transaction() as tx:
                h = await hypotheses.create(tx, LOCAL, "", None, None, None)
                await app.journal.record(tx, h, [Submitted(by=_AUTHOR, text=text), Started(by=_AUTHOR)])
            app.driver.start(h.key, _AUTHOR.id)
            await app.driver.idle()
            async with app.ledger.transaction(write=False) as tx:
                h, events = await hypotheses.load(tx, h.key), await hypotheses.history(tx, h.key)
    if tab.refusal:
        raise Stopped(tab.refusal)
    if h.status is Status.PAUSED and h.pause:
        raise Stopped(h.pause.reason)
    if h.status is Status.RUNNING:
        raise Stopped("A debate's ledger could not be written. Make room in the temporary folder.")
    checked = _as_first_checked(events)
    return Debated(Answer(*_ruling(h, events), tab.calls), _by_checks(checked), brief_for(checked, ()))


def _as_first_checked(events: Sequence[Event]) -> Hypothesis:
    h = Hypothesis(0, LOCAL, 0)
    for event in events:
        apply(h, event)
        if isinstance(event, Checked):
            break
    return h


def _by_checks(h: Hypothesis) -> Answer:
    if h.failing:
        return Answer(Verdict.FLAGGED, h.failing[0].message)
    if any(finding.status is CheckStatus.ERROR for finding in h.findings or ()):
        return Answer(Verdict.UNDECIDED, "A check crashed.")
    return Answer(Verdict.PASSED)


def _ruling(end: Hypothesis, events: Sequence[Event]) -> tuple[Verdict, str]:
    # The label is about the original text, and a repair hides its flaws from the final state.
    h = Hypothesis(0, LOCAL, 0)
    for event in events:
        apply(h, event)
        if h.version == 1 and h.major_flaws:
            return Verdict.FLAGGED, h.major_flaws[0].critique.argument
    # High stakes call for a reviewer only once the debate has left nothing open.
    if end.cause not in (None, Cause.HIGH_STAKES):
        return Verdict.UNDECIDED, f"Escalated: {end.cause}."
    return Verdict.PASSED, ""
