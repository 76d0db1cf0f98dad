"""A model says which of two hypotheses is better, or where one states a value."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Literal

from pydantic import BaseModel, BeforeValidator

from agents.models import LanguageModel, Meter, Prompt
from agents.prompts import templates
from science import Finding
from science.quoting import is_quoted

_SCORES = {"first": 1.0, "tie": 0.5, "second": 0.0}


class Preference(BaseModel):
    reasons: str
    better: Annotated[Literal["first", "second", "tie"], BeforeValidator(lambda v: str(v).strip().lower())]


class Pointer(BaseModel):
    objective: int
    quote: str | None = None


class Pointers(BaseModel):
    values: list[Pointer]


@dataclass(frozen=True)
class Entry:
    """All that a judge sees of a hypothesis. It has no id and no author."""

    text: str
    findings: tuple[Finding, ...] = ()
    waived: frozenset[str] = frozenset()
    measurements: tuple[str, ...] = ()
    objections: tuple[str, ...] = ()

    def render(self) -> str:
        return _render("ranker_entry", entry=self)


def question(problem: str, objective: str = "", maximise: bool = True) -> Prompt:
    """The prefix that every comparison of one ranking shares."""
    stable = _render("ranker_question", problem=problem, objective=objective, maximise=maximise)
    return Prompt(_render("ranker", on_objective=bool(objective)), stable)


async def compare(asked: Prompt, first: str, second: str, model: LanguageModel, meter: Meter) -> float:
    """The first's score, from two rendered entries."""
    pair = f"## The first hypothesis\n{first}\n\n## The second hypothesis\n{second}\n\nGive your reply now."
    return _SCORES[(await model.ask(replace(asked, changing=pair), Preference, meter)).better]


async def point_out(text: str, names: Sequence[str], model: LanguageModel, meter: Meter) -> dict[str, str]:
    """The words that state each objective's value, where they really stand in the text."""
    page = templates("agents").from_string
    listing = page("## The objectives\n{% for n in names %}{{ loop.index }}. {{ n | quoted }}\n{% endfor %}")
    shown = page("## The hypothesis\n{{ text | fenced }}\n\nGive your reply now.").render(text=text)
    reply = await model.ask(
        Prompt(_render("ranker_values"), listing.render(names=names), shown), Pointers, meter
    )
    return {
        names[found.objective - 1]: found.quote
        for found in reply.values
        if 1 <= found.objective <= len(names) and found.quote and is_quoted(found.quote, text)
    }


def _render(name: str, **values: object) -> str:
    return templates("agents").get_template(f"{name}.md").render(**values).strip()
