"""A model that rules on a hypothesis with no debate: what the arena is measured against."""

from typing import Literal

from pydantic import BaseModel

from agents.models import LanguageModel, Meter, Prompt
from agents.prompts import render
from agents.turns import Brief


class LoneRuling(BaseModel):
    reason: str
    verdict: Literal["flawed", "sound", "unsure"]


def lone_prompt(brief: Brief, sample: int = 1) -> Prompt:
    """The first sample is asked as a seat is. Later ones must be able to differ from it.

    So they have a temperature, for a server that decodes greedily, and a number, for one that keeps answers.
    """
    return Prompt(
        instructions=render("lone_judge", "judge", brief),
        stable=render("hypothesis", "judge", brief),
        changing=f"Give your reply now. (Request {sample}.)",
        temperature=None if sample == 1 else 1.0,
    )


async def rule_alone(model: LanguageModel, meter: Meter, brief: Brief, sample: int = 1) -> LoneRuling:
    return await model.ask(lone_prompt(brief, sample), LoneRuling, meter)
