"""The lone judge's answer on one text, and the majority's."""

from dataclasses import replace

from agents.lone_judge import rule_alone
from agents.models import BudgetSpent, LanguageModel, ModelUnavailable, UnusableReply
from arena.evaluation.debating import Debated
from arena.evaluation.results import Answer, Stopped, Verdict
from arena.evaluation.spending import Tab

_VERDICTS = {"flawed": Verdict.FLAGGED, "sound": Verdict.PASSED, "unsure": Verdict.UNDECIDED}


async def judge_and_vote(debated: Debated, model: LanguageModel, tab: Tab) -> tuple[Answer, Answer]:
    """The lone judge's ruling is also the first vote, so it is paid for once."""

    async def ask(sample: int) -> Answer:
        try:
            ruling = await rule_alone(model, tab, debated.brief, sample)
        except UnusableReply as error:
            return Answer(Verdict.UNDECIDED, str(error), tab.calls)
        except (BudgetSpent, ModelUnavailable) as error:
            raise Stopped(str(error)) from error
        return Answer(_VERDICTS[ruling.verdict], ruling.reason, tab.calls)

    votes, wanted = [await ask(1)], len(debated.arena.calls)
    # A prompt that is too long uses no call, so the votes are counted as well.
    while max(len(tab.calls), len(votes)) < wanted:
        votes.append(await ask(len(votes) + 1))
    return _bound(votes[0], debated), _bound(_majority(votes), debated)


def _majority(votes: list[Answer]) -> Answer:
    flawed, sound, neither = (sum(vote.verdict is verdict for vote in votes) for verdict in Verdict)
    verdict = Verdict.UNDECIDED if flawed == sound else Verdict.FLAGGED if flawed > sound else Verdict.PASSED
    return Answer(verdict, f"{flawed} flawed, {sound} sound, {neither} neither.", votes[-1].calls)


def _bound(answer: Answer, debated: Debated) -> Answer:
    """No seat can overrule a failed check. If these could, the debate would get credit for that rule."""
    if debated.checks.verdict is not Verdict.FLAGGED or answer.verdict is Verdict.FLAGGED:
        return answer
    return replace(answer, verdict=Verdict.FLAGGED, reason=f"A failed check overrules this: {answer.reason}")
