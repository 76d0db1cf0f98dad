"""Fills the HTML templates. Every value is escaped, and loses its control characters."""

import base64
import hashlib
from datetime import UTC, datetime
from functools import cache
from importlib import resources
from typing import TYPE_CHECKING

from arena.campaigns.funnel import NAMES
from arena.reports.cells import printable
from arena.text import clip
from arena.views.overview import status_name
from science.simulations.claims import Verdict

if TYPE_CHECKING:
    from jinja2 import Environment


def render(template: str, **values: object) -> str:
    return _environment().get_template(f"{template}.html").render(values)


def page(template: str, **values: object) -> str:
    style = (resources.files(__package__) / "templates" / "report.css").read_text(encoding="utf-8")
    # By its hash, so that a style which slipped in with someone's text would not apply either.
    digest = base64.b64encode(hashlib.sha256(style.encode()).digest()).decode()
    return render(template, style=style, digest=digest, made=f"{datetime.now(UTC):%Y-%m-%d %H:%M}", **values)


def duration(seconds: float) -> str:
    if seconds < 59.95:
        return "–" if not seconds else "<0.1 s" if seconds < 0.05 else f"{seconds:.1f} s"
    minutes, rest = divmod(round(seconds), 60)
    return f"{minutes} min {rest} s" if minutes < 60 else f"{minutes // 60} h {minutes % 60} min"


def dollars(usd: float) -> str:
    return "$0" if not usd else f"${usd:,.2f}" if usd >= 1 else f"${usd:.4f}"


@cache
def _environment() -> "Environment":
    from jinja2 import Environment, PackageLoader, StrictUndefined
    from markupsafe import Markup

    def finalize(value: object) -> object:
        return printable(value) if isinstance(value, str) and not isinstance(value, Markup) else value

    environment = Environment(
        loader=PackageLoader("arena.reports"),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=finalize,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters |= {"clip": clip, "duration": duration, "dollars": dollars, "status": status_name}
    environment.filters["thousands"] = "{:,}".format
    environment.globals |= {"STAGES": NAMES, "Verdict": Verdict}
    return environment
