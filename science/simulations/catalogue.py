"""The installed templates."""

import logging
import re
from functools import cache
from importlib.metadata import entry_points

from science.simulations.parameters import BadRequest, folded, suggestion
from science.simulations.template import Template

log = logging.getLogger(__name__)

GROUP = "arena.templates"


@cache
def templates() -> dict[str, Template]:
    """By name, ours first. Another package cannot replace one of ours by taking its name."""
    found: dict[str, Template] = {}
    for point in sorted(
        entry_points(group=GROUP), key=lambda p: (not p.module.startswith("science."), p.name)
    ):
        try:
            template = point.load()()
            found.setdefault(template.name, template)
        except Exception:
            log.exception("The template %s cannot be loaded.", point.value)
    return found


def template_named(name: str) -> Template:
    if found := templates().get(folded(name)):
        return found
    raise BadRequest(f"There is no template “{name[:40]}”. {suggestion(folded(name), templates())}")


def installed_solvers() -> set[str]:
    return {template.solver.name for template in templates().values() if template.solver.is_installed()}


def suggested_by(text: str) -> list[Template]:
    """Those that the words of a text with numbers in it bring to mind."""
    if not re.search(r"\d", text):
        return []
    return [template for template in templates().values() if re.search(template.cues, text, re.IGNORECASE)]
