"""Fills the prompt templates in this folder. A prompt's size does not grow with the length of the debate."""

import hashlib
from functools import cache

import jinja2

from agents.models import Prompt
from agents.turns import Brief

MAX_SETTLED = 5
MAX_FINDINGS = 20


def prompt_for(seat: str, brief: Brief) -> Prompt:
    instructions, stable, changing = (render(name, seat, brief) for name in (seat, "hypothesis", "debate"))
    return Prompt(instructions, stable, changing)


def render(name: str, seat: str, brief: Brief) -> str:
    template = templates("agents").get_template(f"{name}.md")
    return template.render(
        seat=seat, brief=brief, settled=brief.settled[-MAX_SETTLED:], max_findings=MAX_FINDINGS
    ).strip()


@cache
def templates(package: str) -> jinja2.Environment:
    """The templates in a package's `prompts` folder."""
    found = jinja2.Environment(
        loader=jinja2.PackageLoader(package, "prompts"),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    found.filters.update(fenced=fenced, quoted=_quoted)
    return found


def fenced(text: str) -> str:
    """Text between markers that it cannot contain, and unescaped, so that a quote from it is exact."""
    mark = hashlib.sha256(text.encode(errors="replace")).hexdigest()[:12]
    return f"<data-{mark}>\n{text}\n</data-{mark}>"


def _quoted(text: str, limit: int = 1200) -> str:
    """Text on one line in guillemets, so that it cannot pose as a part of the prompt."""
    flat = " ".join(text.replace("«", '"').replace("»", '"').split())
    return f"«{flat if len(flat) <= limit else flat[:limit] + '…'}»"
