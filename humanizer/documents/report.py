"""The review file, as Markdown or as one HTML page that needs nothing else."""

import re
from functools import cache

import jinja2

from humanizer.documents.review import Entry, Review
from humanizer.prose.diff import Piece, word_diff
from humanizer.prose.readability import reading_grade
from humanizer.results import Decision

_ORDER = [Decision.FLAGGED, Decision.REJECTED, Decision.ACCEPTED]


def report(review: Review, suffix: str, reference: str = "") -> str:
    """HTML for the suffix .html or .htm, and else Markdown. `reference` is the rewrite's name, as in R-12."""
    template = _templates().get_template("review.html" if suffix in (".html", ".htm") else "review.md")
    groups = {decision: [e for e in review.entries if e.decision is decision] for decision in _ORDER}
    return template.render(review=review, groups=groups, reference=reference, figures=_figures(review))


def _figures(review: Review) -> list[tuple[str, str, str]]:
    before, after = review.before, review.after
    rows = [
        ("Reading grade (lower is easier)", before.grade, after.grade, ".1f"),
        (
            "Score of the first 20,000 characters (an estimate, and no proof)",
            before.score,
            after.score,
            ".2f",
        ),
        ("Vale alerts", before.vale, after.vale, "d"),
    ]

    def shown(value: float | None, form: str) -> str:
        return "not measured" if value is None else format(min(value, 0.99) if form == ".2f" else value, form)

    return [(name, shown(old, form), shown(new, form)) for name, old, new, form in rows]


def _changes(entry: Entry) -> list[Piece]:
    return word_diff(entry.revealed(entry.original), entry.revealed(entry.text))


def _grades(entry: Entry) -> str:
    old, new = (reading_grade(entry.revealed(text)) for text in (entry.original, entry.text))
    return f"reading grade {old} → {new}" if entry.is_changed and None not in (old, new) else ""


def _as_markdown(text: object) -> str:
    flat = re.sub(r"\s+", " ", str(text))
    return re.sub(r"[\\`*_~|$<>&\[\]#]|^[-+]", r"\\\g<0>", flat)


@cache
def _templates() -> jinja2.Environment:
    found = jinja2.Environment(
        loader=jinja2.PackageLoader("humanizer.documents"),
        autoescape=jinja2.select_autoescape(["html"]),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    found.filters.update(changes=_changes, grades=_grades, text=_as_markdown)
    return found
