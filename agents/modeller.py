"""A model fills in a simulation template from a hypothesis's prose. Code then verifies every entry."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from pydantic import BaseModel, ConfigDict

from agents.models import LanguageModel, Meter, Prompt, UnusableReply
from agents.prompts import templates
from science import isolated
from science.quoting import is_quoted
from science.simulations import BadRequest, Template
from science.simulations.manual import outputs_of, parameters_of
from science.simulations.questions import Question, prepare
from science.simulations.requests import request_from
from science.simulations.stated import times_stated, unstated

_TRIES = 2


class Entry(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    name: str
    quote: str | None = None
    value: str


class Prediction(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    quote: str
    output: str
    op: str
    value: str


class Form(BaseModel):
    reason: str = ""
    template: str | None
    params: list[Entry] = []
    claim: Prediction | None = None


@dataclass(frozen=True)
class Filled:
    question: Question
    quote: str
    """The words that make the claim."""
    assumed: set[str]


async def fill_in(text: str, offered: Sequence[Template], model: LanguageModel, meter: Meter) -> Filled | str:
    """The verified request, or why there is none."""
    page = templates("agents").get_template("modeller.md")
    instructions = page.render(offered=offered, parameters_of=parameters_of, outputs_of=outputs_of).strip()
    stable = templates("agents").from_string("## The hypothesis\n{{ text | fenced }}").render(text=text)
    problem = ""
    for _ in range(_TRIES):
        again = f"Code refused your last reply: {problem}\n" if problem else ""
        try:
            form = await model.ask(Prompt(instructions, stable, f"{again}Give your reply now."), Form, meter)
            if not (form.template and form.claim):
                return f"A model found no claim that a template can test. {form.reason[:300]}".strip()
            return await isolated.run(partial(_verified, form, text))
        except BadRequest as error:
            problem = str(error)
        except (UnusableReply, isolated.Stopped):
            return "A model was asked for a set-up, and its reply could not be used."
    return f"A model's set-up was refused: {problem}"


def _verified(form: Form, text: str) -> Filled:
    assert form.claim is not None
    params = {entry.name: entry.value for entry in form.params}
    question = prepare(
        request_from({"template": form.template, "params": params, "claim": form.claim.model_dump()})
    )
    if not (is_quoted(form.claim.quote, text) and times_stated(form.claim.value, form.claim.quote)):
        raise BadRequest("The claim's value must stand in its quote, and the quote in the hypothesis.")
    quotes = {entry.name: entry.quote or "" for entry in form.params}
    return Filled(question, form.claim.quote, unstated(question, quotes, text))
