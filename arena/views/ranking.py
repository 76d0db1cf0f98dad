"""A ranking and a Pareto front, sized for a phone."""

from collections.abc import Mapping

from arena.debate.state import Hypothesis
from arena.ids import format_id
from arena.ranking.results import Front, Objective, Placing, Point, Ranking, Value
from arena.text import clip
from arena.views.posts import Block, line

_SOURCES = {"simulated": "simulated", "stated": "as claimed", "quoted": "as claimed, found by a model"}
_MOST_IDS = 10


def ranking_blocks(ranking: Ranking, by_key: Mapping[int, Hypothesis], most: int) -> list[Block]:
    """Leaves out those that are not in `by_key`, which the reader may not see."""
    seen = [(place, p) for place, p in enumerate(ranking.placings, 1) if p.key in by_key]
    blocks: list[Block] = []
    for place, p in seen[:most]:
        h = by_key[p.key]
        since = f" · ranked as version {p.version}" if p.version not in (0, h.version) else ""
        blocks.append(line("**{}. {}** {}", place, h.id, clip(h.text, 90)))
        blocks.append(line("{}", _standing(p, bool(ranking.judges)) + since))
    if len(seen) > most:
        blocks.append(line("And {} more. `!queue` has those that wait in this order.", len(seen) - most))
    if len(ranking.placings) > 1:
        blocks += _method(ranking)
    return blocks + ([line("{}", ranking.note)] if ranking.note else [])


def _standing(p: Placing, is_judged: bool) -> str:
    parts = []
    if p.strength is not None and p.high is not None:
        parts.append(f"strength {p.strength:+z.1f} ± {p.high - p.strength:.1f}")
    elif is_judged:
        parts.append("not compared")
    if p.best != p.worst:
        parts.append(f"{'could be' if is_judged else 'tied for'} place {p.best}–{p.worst}")
    return " · ".join(filter(None, [*parts, p.verified]))


def _method(ranking: Ranking) -> list[Block]:
    if not ranking.judges:
        return [line("No model judged these. The order is by what checks, simulations and the lab verified.")]
    rivals, pairs = ranking.placings[0].worst - 1, ranking.comparisons // 2
    if rivals <= 0:
        lead = "The first is clearly ahead."
    else:
        lead = f"The first cannot be told apart from {rivals} of the other {len(ranking.placings) - 1}."
    return [
        line(
            "{} {} judged {} in both orders, and the order changed the winner in {}. "
            "Ranges are 95%, and measure opinion, not truth.",
            *(lead, ", ".join(ranking.judges), f"{pairs} pair{'s' * (pairs != 1)}", ranking.reversed_pairs),
        )
    ]


def front_blocks(front: Front, by_key: Mapping[int, Hypothesis], most: int) -> list[Block]:
    points = [point for point in front.points if point.key in by_key]
    best = [point for point in points if point.on_front]
    blocks: list[Block] = [line("**Pareto front:** {}", ", ".join(map(_aim, front.objectives)))]
    for point in best[:most]:
        values = (_amount(o, v) for o, v in zip(front.objectives, point.values, strict=True) if v)
        blocks.append(line("**{}** {}", format_id(point.number), " · ".join(values)))
    if best[most:]:
        blocks.append(line("Also on the front: {}.", _ids(best[most:])))
    if beaten := [point for point in points if point.is_placed and not point.on_front]:
        blocks.append(line("Behind it: {}.", _ids(beaten)))
    for at, objective in enumerate(front.objectives):
        if lacking := [point for point in points if point.values[at] is None]:
            blocks.append(line("Not placed, with no value for {}: {}.", objective.name, _ids(lacking)))
        if objective.judged:
            about = "The values for {} are the judges' pairwise strengths: an opinion, with noise."
            blocks.append(line(about, objective.name))
    if any(objective.inferred for objective in front.objectives):
        blocks.append(line("Write `min` or `max` beside an objective to set its direction."))
    return blocks + ([line("{}", front.note)] if front.note else [])


def _aim(objective: Objective) -> str:
    return f"{'max' if objective.maximise else 'min'} {objective.name}{' (assumed)' * objective.inferred}"


def _amount(objective: Objective, value: Value) -> str:
    if objective.judged:
        return f"{objective.name} {value.amount:+z.1f} (judged)"
    amount = f"{value.amount:,.0f}" if 1e4 <= abs(value.amount) < 1e9 else f"{value.amount:.4g}"
    return f"{objective.name} {amount} {objective.unit} ({_SOURCES[value.source]})"


def _ids(points: list[Point]) -> str:
    more = f" and {len(points) - _MOST_IDS} more" if len(points) > _MOST_IDS else ""
    return ", ".join(format_id(point.number) for point in points[:_MOST_IDS]) + more


def ranking_data(ranking: Ranking) -> list[dict[str, object]]:
    rows: list[dict[str, object]] = []
    points = {point.key: point for point in ranking.front.points} if ranking.front else {}
    for place, p in enumerate(ranking.placings, 1):
        row: dict[str, object] = {"place": place, "id": format_id(p.number), "version": p.version}
        row |= {"strength": p.strength, "low": p.low, "high": p.high}
        row |= {"best_place": p.best, "worst_place": p.worst, "verified": p.verified}
        row["judges"] = list(ranking.judges)
        if ranking.front and (point := points.get(p.key)):
            row["on_front"] = point.on_front if point.is_placed else None
            row["objectives"] = {
                o.name: v and {"value": v.amount, "unit": o.unit, "source": v.source, "maximise": o.maximise}
                for o, v in zip(ranking.front.objectives, point.values, strict=True)
            }
        rows.append(row)
    return rows
