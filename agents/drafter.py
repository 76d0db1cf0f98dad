"""A model drafts hypotheses for a problem."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from pydantic import BaseModel, BeforeValidator

from agents.models import LanguageModel, Meter, Prompt
from agents.prompts import templates
from science import MAX_TEXT_LENGTH
from science.simulations.catalogue import suggested_by
from science.simulations.catalogue import templates as installed
from science.simulations.manual import outputs_of, parameters_of

PREDICTION = "Prediction:"
MAX_EARLIER = 80

# Asked for the same thing twenty times, a model gives its five favourite answers twenty times.
_ANGLES = (
    "the most promising approaches",
    "another mechanism or cause than any so far",
    "other materials, organisms or ingredients",
    "a change of scale, shape or arrangement",
    "timing: pulses, cycles, storage or delay",
    "a method borrowed from a distant field",
    "the cheapest and simplest that could work",
    "dropping an assumption that the ideas so far share",
    "two mechanisms that reinforce each other",
    "bold ideas that still obey every physical law",
)

# Lenient, since one slip must not cost a whole batch.
_Words = Annotated[str, BeforeValidator(lambda value: "" if value is None else str(value))]


class Draft(BaseModel):
    idea: _Words = ""
    hypothesis: _Words = ""
    prediction: _Words = ""
    simulate: str | None = None

    @property
    def text(self) -> str:
        request = " ".join((self.simulate or "").split()).removeprefix("simulate:").strip()
        idea = " ".join(self.idea.split()).rstrip(".")
        lines = [
            idea and f"{idea}.",
            self.hypothesis.strip(),
            self.prediction and f"{PREDICTION} {self.prediction.strip().removeprefix(PREDICTION).strip()}",
            f"simulate: {request}" if "=" in request else "",
        ]
        return "\n".join(filter(None, lines))


class Drafts(BaseModel):
    drafts: list[Draft]


class Likeness(BaseModel):
    pair: int
    reason: str = ""
    same: bool


class Likenesses(BaseModel):
    pairs: list[Likeness]


@dataclass(frozen=True)
class Assignment:
    problem: str
    approved: tuple[str, ...] = ()
    """The workspace's latest approved hypotheses."""
    flaws: tuple[tuple[str, int], ...] = ()
    """Its commonest kinds of flaw, with their counts."""


async def draft(
    assignment: Assignment, count: int, earlier: Sequence[str], batch: int, model: LanguageModel, meter: Meter
) -> list[str]:
    """`count` texts at most. `earlier` are those that the campaign has already."""
    prompt = _prompt(
        assignment, count=count, ideas=_ideas(earlier), angle=_ANGLES[batch % len(_ANGLES)], rejected=""
    )
    return _usable(await model.ask(prompt, Drafts, meter, _verify))[:count]


async def redraft(
    assignment: Assignment,
    text: str,
    reasons: Sequence[str],
    others: Sequence[str],
    model: LanguageModel,
    meter: Meter,
) -> str:
    return _usable(
        await model.ask(
            _prompt(assignment, rejected=text, reasons=reasons, ideas=_ideas(others)), Drafts, meter, _verify
        )
    )[0]


async def same_ideas(pairs: Sequence[tuple[str, str]], model: LanguageModel, meter: Meter) -> list[bool]:
    pages = templates("agents")
    prompt = Prompt(
        pages.get_template("duplicates.md").render(), pages.get_template("pairs.md").render(pairs=pairs)
    )
    same = {answer.pair for answer in (await model.ask(prompt, Likenesses, meter)).pairs if answer.same}
    return [number in same for number in range(1, len(pairs) + 1)]


def _prompt(assignment: Assignment, **task: object) -> Prompt:
    pages = templates("agents")
    # A problem need not have a number in it to suggest a template.
    offered = suggested_by(f"{assignment.problem} 0")
    others = [template for template in installed().values() if template not in offered]
    about = {"offered": offered, "others": others, "parameters_of": parameters_of, "outputs_of": outputs_of}
    return Prompt(
        pages.get_template("drafter.md").render().strip(),
        pages.get_template("assignment.md").render(assignment=assignment, **about).strip(),
        pages.get_template("drafting.md").render(assignment=assignment, **task).strip(),
    )


def _ideas(texts: Sequence[str]) -> list[str]:
    return [text.partition("\n")[0] for text in texts[-MAX_EARLIER:]]


def _usable(reply: Drafts) -> list[str]:
    whole = (each for each in reply.drafts if any(map(str.isalnum, each.hypothesis)))
    return [each.text for each in whole if len(each.text) <= MAX_TEXT_LENGTH]


def _verify(reply: Drafts) -> None:
    if not _usable(reply):
        raise ValueError('"drafts" needs at least one entry with a hypothesis')
