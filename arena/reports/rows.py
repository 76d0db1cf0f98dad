"""A hypothesis as a line of JSONL and as a row of CSV."""

from typing import Any

from arena.campaigns.campaign import Campaign
from arena.debate.events import Judged, Player
from arena.debate.state import Case
from arena.ids import format_id
from arena.ledger.codec import ERASED
from arena.reports.dossiers import Dossier
from arena.views.findings import findings_data
from arena.views.simulations import trial_data

Row = dict[str, Any]

COLUMNS = (
    *("id", "label", "campaign", "status", "stage", "version", "author", "text", "first_text", "reason"),
    *("rank", "strength", "strength_low", "strength_high", "on_front"),
    *("routes", "critiques", "open_critiques", "failed_checks", "simulation", "simulation_message"),
    *("measurements", "challenger_points", "defender_points", "seconds", "calls", "tokens", "usd"),
)


def record(dossier: Dossier, campaign: Campaign | None, rank: Row | None) -> Row:
    h, effort = dossier.h, dossier.effort
    ended = h.dropped or (h.decision if h.decision and h.decision.decision in ("approve", "reject") else None)
    row = {
        "id": h.id,
        "label": dossier.label,
        "campaign": campaign and campaign.id,
        "status": h.status,
        "stage": h.stage,
        "version": h.version,
        "author": h.author.name,
        "text": h.text,
        "erased": h.text == ERASED,
        "reason": ended.reason if ended else None,
        "duplicate_of": format_id(h.dropped.duplicate_of) if h.dropped and h.dropped.duplicate_of else None,
        "routes": h.routes,
        "versions": [
            {"version": at, "text": v.text, "by": _who(v.player), "repair": v.is_repair, "note": v.note}
            for at, v in enumerate(h.versions, 1)
        ],
        "critiques": [_critique(case) for case in h.cases.values()],
        "rulings": [
            {**ruling.model_dump(), "version": past.version, "by": _who(event.player)}
            for event, past in dossier.replayed()
            if isinstance(event, Judged)
            for ruling in event.rulings
        ],
        "findings": findings_data(h.findings or ()),
        "simulation": h.trial and trial_data(h.trial),
        "measurements": [{**m.model_dump(), "by": m.by.name} for m in h.measurements],
        "points": {seat: h.points(seat) for seat in ("challenger", "defender")},
        "cost": {**effort._asdict(), "seconds": round(effort.seconds, 3), "usd": round(effort.usd, 8)},
        "rank": rank,
    }
    if h.trial and h.trial.text == ERASED:
        # Its outputs are named in its words, and its message is put together from them.
        row["simulation"] = {"verdict": h.trial.verdict, "template": h.trial.template or None}
    return {name: _without_erased(value) for name, value in row.items()}


def flat(row: Row) -> list[object]:
    """The values of `COLUMNS`, from a record."""
    rank, trial, critiques = row["rank"] or {}, row["simulation"] or {}, row["critiques"]
    on_front = rank.get("on_front")
    cells = {
        **row,
        **row["cost"],
        **{f"{seat}_points": points for seat, points in row["points"].items()},
        "first_text": row["versions"][0]["text"] if row["version"] > 1 else None,
        "rank": rank.get("place"),
        "strength": _rounded(rank.get("strength")),
        "strength_low": _rounded(rank.get("low")),
        "strength_high": _rounded(rank.get("high")),
        "on_front": None if on_front is None else "yes" if on_front else "no",
        "routes": " ".join(row["routes"]),
        "critiques": len(critiques),
        "open_critiques": sum(critique["open"] for critique in critiques),
        "failed_checks": " ".join(
            dict.fromkeys(finding["check"] for finding in row["findings"] if finding["status"] == "fail")
        ),
        "simulation": trial.get("verdict"),
        "simulation_message": trial.get("message"),
        "measurements": "\n".join(m["text"] for m in row["measurements"] if m["text"]),
    }
    return [cells[name] for name in COLUMNS]


def _critique(case: Case) -> Row:
    critique = case.critique
    return {
        "id": case.id,
        "kind": critique.kind,
        "severity": case.severity,
        "quote": critique.quote,
        "argument": critique.argument,
        "by": _who(critique.player),
        "standing": case.standing,
        "open": case.is_open,
        "outcome": case.outcome or None,
        "reply": case.reply and {"stance": case.reply.stance, "argument": case.reply.argument},
    }


def _who(player: Player | None) -> str | None:
    return None if player is None else player.person.name if player.person else player.holder


def _rounded(value: float | None) -> float | None:
    return None if value is None else round(value, 4)


def _without_erased(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: _without_erased(item) for name, item in value.items()}
    if isinstance(value, list | tuple):
        return [_without_erased(item) for item in value]
    return None if value == ERASED else value
