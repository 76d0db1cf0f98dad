"""A run's figures, for people and for programs."""

from collections.abc import Callable, Sequence
from dataclasses import asdict

from arena.evaluation.results import Method, Result
from arena.evaluation.scores import Score, Share, scores
from arena.views.posts import Block, Code, Post, line
from config import BUILTIN, Settings
from config.sections import SEATS

_NO_JUDGE = "The lone judge and the vote do not apply, because no model holds the judge's seat."
_ROWS: dict[str, Callable[[Score], str]] = {
    "Precision": lambda s: _percent(s.precision),
    "Recall": lambda s: _percent(s.recall),
    "Flawed: caught": lambda s: f"{s.caught:,}",
    "  missed": lambda s: f"{s.missed:,}",
    "  undecided": lambda s: f"{s.undecided_flawed:,}",
    "Sound: cleared": lambda s: f"{s.cleared:,}",
    "  false alarms": lambda s: f"{s.false_alarms:,}",
    "  undecided ": lambda s: f"{s.undecided_sound:,}",
    "Calls": lambda s: f"{s.calls:,}",
    "Tokens": lambda s: f"{s.input_tokens + s.output_tokens:,}",
    "Cost": lambda s: f"${s.usd:,.4f}" + (" assumed" if s.price_assumed else ""),
}


def summary(results: Sequence[Result], planned: int, settings: Settings) -> Post:
    scored, flawed = list(scores(results).values()), sum(result.case.flawed for result in results)
    count = f"{len(results):,}" + (f" of {planned:,}" if len(results) < planned else "")
    seats = _seats(settings)
    blocks: list[Block] = [
        line("**{}**", verdict(scored)),
        line("**Cases: {}** ({} flawed, {} sound)", count, flawed, len(results) - flawed),
    ]
    if set(seats.values()) == {BUILTIN}:
        blocks.append(line("The seats are built-in, so the arena flags only what checks and solvers prove."))
    else:
        blocks.append(line("Seats: {}.", ", ".join(f"{seat} {holder}" for seat, holder in seats.items())))
    if seats["judge"] == BUILTIN:
        blocks.append(line(_NO_JUDGE))
    blocks += [
        Code(text=_table(scored)),
        line("In brackets: 95% intervals (Wilson). Precision depends on the share of flawed cases."),
        line("Undecided (an escalation, a tie, an unsure or unusable reply) counts as not flagged."),
        line("{}", conclusion(scored)),
    ]
    return Post(blocks=blocks)


def verdict(scored: Sequence[Score]) -> str:
    """The conclusion without its statistics."""
    groups: dict[str, list[str]] = {"better": [], "worse": [], "unclear": []}
    for score in scored:
        if c := score.against_arena:
            way = "better" if c.only_arena_right > c.only_this_right else "worse"
            groups[way if c.outside_noise else "unclear"].append(f"the {score.method.caption}")
    better, worse, unclear = (" and ".join(names) for names in groups.values())
    if worse:
        return f"Debate did not pay here: it was right less often than {worse}."
    if not unclear:
        return "Debate helped here: it was right more often than every cheaper method."
    if better:
        return f"Debate beat {better}, but this run cannot tell it apart from {unclear}."
    return "This run shows no gain from debate: no cheaper method was clearly worse."


def conclusion(scored: Sequence[Score]) -> str:
    contrasts = {score.method: score.against_arena for score in scored if score.against_arena}
    if not any(c.only_arena_right or c.only_this_right for c in contrasts.values()):
        return "The methods coincide on every case, so this run shows no gain from debate."
    groups: dict[str, list[str]] = {}
    for method, c in contrasts.items():
        finding = "better than" if c.only_arena_right > c.only_this_right else "worse than"
        p = "p < 0.001" if c.p < 0.001 else f"p = {c.p:.3f}"
        groups.setdefault(finding if c.outside_noise else "within the noise of", []).append(
            f"the {method.caption} ({c.only_arena_right} cases won, {c.only_this_right} lost, {p})"
        )
    findings = "; it is ".join(f"{finding} {' and '.join(methods)}" for finding, methods in groups.items())
    return f"By an exact paired test at the 5% level, the arena is {findings}."


def method_rows(results: Sequence[Result], planned: int, settings: Settings) -> list[dict[str, object]]:
    scored = scores(results)
    run = {"cases": len(results), "planned": planned, "seats": _seats(settings)}
    rows: list[dict[str, object]] = []
    for method in Method:
        figures = asdict(scored[method]) if method in scored else {"note": _NO_JUDGE}
        rows.append({"method": method, "applies": method in scored, **run, **figures})
    rows[-1]["verdict"] = verdict(list(scored.values()))
    rows[-1]["conclusion"] = conclusion(list(scored.values()))
    return rows


def case_row(result: Result) -> dict[str, object]:
    answers = {
        method.value: {"verdict": answer.verdict, "reason": answer.reason, "calls": len(answer.calls)}
        for method, answer in result.answers.items()
    }
    return {**result.case._asdict(), **answers}


def _seats(settings: Settings) -> dict[str, str]:
    panel = {"panel": " and ".join(settings.seats.panel)} if settings.seats.panel else {}
    return {seat: settings.holder(seat) for seat in SEATS} | panel


def _table(scored: Sequence[Score]) -> str:
    rows = [["Method", *(score.method.caption for score in scored)]]
    rows += [[name, *map(cell, scored)] for name, cell in _ROWS.items()]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def _percent(share: Share | None) -> str:
    return f"{share.value:.0%} ({share.low * 100:.0f}–{share.high * 100:.0f})" if share else "–"
