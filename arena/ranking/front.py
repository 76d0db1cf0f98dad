"""The Pareto front over a user's objectives. A value is simulated, stated or judged, and never made up."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from agents import ranker
from agents.models import BudgetSpent, LanguageModel, Meter
from arena.debate.state import Hypothesis
from arena.ledger import Ledger
from arena.ranking.amounts import in_one_unit
from arena.ranking.calls import make_all
from arena.ranking.objectives import is_quality
from arena.ranking.results import Front, Objective, Point, Value
from arena.ranking.tournament import Tournament
from arena.ranking.values import Found, found_by_code, found_in_quote
from science import isolated
from scoring.pareto import undominated

Column = list[Value | None]


async def pareto_front(
    ledger: Ledger,
    judges: Sequence[LanguageModel],
    meter: Meter,
    entrants: Sequence[Hypothesis],
    objectives: Sequence[Objective],
    problem: str,
) -> Front:
    names, notes = [objective.name for objective in objectives], []
    rows = [await _by_code(h, names) for h in entrants]
    if judges:
        try:
            await make_all(
                partial(_by_quote, h, names, row, judges[0], meter)
                for h, row in zip(entrants, rows, strict=True)
            )
        except BudgetSpent as error:
            notes.append(f"The budget ended the search for values. {error}")
    measured, columns = [], []
    for at, objective in enumerate(objectives):
        found = [row[at] for row in rows]
        unit, numbers = in_one_unit([each and each[0] for each in found])
        column = [
            Value(n, f[1]) if f and n is not None else None for n, f in zip(numbers, found, strict=True)
        ]
        enough = len(entrants) if is_quality(objective.name) else 2
        if judges and len(entrants) > 1 and sum(map(bool, column)) < enough:
            asked = ranker.question(problem, objective.name, objective.maximise)
            result = await Tournament(ledger, judges, meter, entrants, asked).play()
            if result.note:
                notes.append(f"On {objective.name}: {result.note}")
            if judged := result.judged:
                # The judges say which is better, and the better on cost has less of it.
                amounts = (result.fit.strengths * (1 if objective.maximise else -1)).round(3)
                measured.append(replace(objective, judged=True))
                columns.append(
                    [Value(float(a), "judged") if i in judged else None for i, a in enumerate(amounts)]
                )
                continue
        if others := {f[0].unit_text for f, value in zip(found, column, strict=True) if f and not value}:
            listed = ", ".join(sorted(other or "plain numbers" for other in others))
            notes.append(f"For {objective.name}, {listed} cannot be converted to {unit or 'plain numbers'}.")
        if not judges and not any(column):
            notes.append(f"No text states {objective.name}, and judging it needs a model.")
        measured.append(replace(objective, unit=unit))
        columns.append(column)
    return Front(tuple(measured), _points(entrants, columns, objectives), " ".join(notes))


def _points(
    entrants: Sequence[Hypothesis], columns: Sequence[Column], objectives: Sequence[Objective]
) -> tuple[Point, ...]:
    points = [
        Point(h.key, h.number, h.version, tuple(c[at] for c in columns)) for at, h in enumerate(entrants)
    ]
    placed = {p.key: [value.amount for value in p.values if value] for p in points if p.is_placed}
    best = dict(
        zip(placed, undominated(list(placed.values()), [o.maximise for o in objectives]), strict=True)
    )
    return tuple(replace(point, on_front=best.get(point.key, False)) for point in points)


async def _by_code(h: Hypothesis, names: list[str]) -> list[Found | None]:
    try:
        return await isolated.run(partial(found_by_code, h.text, h.trial.figures if h.trial else (), names))
    except isolated.Stopped:
        return [None] * len(names)


async def _by_quote(
    h: Hypothesis, names: list[str], row: list[Found | None], model: LanguageModel, meter: Meter
) -> None:
    """Fills the row's gaps."""
    lacking = [name for name, found in zip(names, row, strict=True) if not (found or is_quality(name))]
    if not lacking or not any(map(str.isdigit, h.text)):
        return
    for name, quote in (await ranker.point_out(h.text, lacking, model, meter)).items():
        try:
            row[names.index(name)] = await isolated.run(partial(found_in_quote, name, quote, h.text))
        except isolated.Stopped:
            return
