"""Standings, and what was spent on models."""

from dataclasses import astuple
from itertools import product
from typing import NamedTuple

from agents.models import Spend
from arena.campaigns.campaign import Campaign
from arena.debate.state import Hypothesis
from arena.ledger.database import Transaction
from arena.ledger.scope import SEEN, Scope
from scoring import Merit


class Tally(NamedTuple):
    holder: str
    merit: Merit
    times: int
    points: int


class Payer(NamedTuple):
    workspace: str
    person: str
    seat: str
    hypothesis: int | None = None
    campaign: int | None = None
    stage: int | None = None


class Effort(NamedTuple):
    seconds: float = 0.0
    calls: int = 0
    tokens: int = 0
    usd: float = 0.0


class FlawCount(NamedTuple):
    kind: str
    proven: int
    """By a check or a solver."""
    valid: int
    invalid: int
    """The last two are argued critiques, as the judge ruled. One with an invented quote is invalid."""


class Bill(NamedTuple):
    model: str
    calls: int
    input_tokens: int
    output_tokens: int
    cached_tokens: int
    usd: float
    price_assumed: bool
    unsettled: int


async def standings(tx: Transaction, scope: Scope) -> list[Tally]:
    rows = await tx.rows(
        f"SELECT holder, merit, sum(times), sum(points) FROM standings WHERE {SEEN} GROUP BY holder, merit",
        *scope.values,
    )
    return [Tally(holder, Merit(merit), times, points) for holder, merit, times, points in rows]


async def flaw_counts(tx: Transaction, scope: Scope) -> list[FlawCount]:
    """The commonest flaws first."""
    sums = ", ".join(f"sum(times * (outcome = '{outcome}'))" for outcome in FlawCount._fields[1:])
    rows = await tx.rows(f"SELECT kind, {sums} FROM flaw_counts WHERE {SEEN} GROUP BY kind", *scope.values)
    return sorted(map(FlawCount._make, rows), key=lambda count: -count.proven - count.valid)


async def efforts(tx: Transaction, of: Hypothesis | Campaign) -> dict[int, Effort]:
    """By stage. A campaign's are those of its own work, and not of what people did with its hypotheses."""
    where = "hypothesis = ?" if isinstance(of, Hypothesis) else "campaign = ? AND campaign != 0"
    seconds = dict(
        await tx.rows(f"SELECT stage, total(seconds) FROM effort WHERE {where} GROUP BY 1", of.key)
    )
    rows = await tx.rows(
        "SELECT coalesce(stage, 2), count(*), sum(input_tokens + output_tokens), total(usd) FROM calls "
        f"WHERE {where} GROUP BY 1",
        of.key,
    )
    used = {stage: rest for stage, *rest in rows}
    return {stage: Effort(seconds.get(stage, 0.0), *used.get(stage, ())) for stage in seconds | used}


async def settled_usd(tx: Transaction, c: Campaign) -> float:
    usd: float = await tx.value("SELECT total(usd) FROM calls WHERE campaign = ? AND settled", c.key)
    return usd


async def add_effort(tx: Transaction, payer: Payer, seconds: float) -> None:
    await tx.rows(
        "INSERT INTO effort VALUES (?, ?, ?, ?) "
        "ON CONFLICT (hypothesis, campaign, stage) DO UPDATE SET seconds = seconds + excluded.seconds",
        *(payer.campaign or 0, payer.hypothesis or 0, payer.stage, seconds),
    )


async def bills(tx: Transaction, of: Hypothesis | Campaign | str) -> list[Bill]:
    """By model, for one hypothesis, a campaign or a workspace."""
    column, value = ("workspace", of) if isinstance(of, str) else (type(of).__name__.lower(), of.key)
    rows = await tx.rows(
        "SELECT model, count(*), sum(input_tokens), sum(output_tokens), sum(cached_tokens), sum(usd), "
        f"max(price_assumed), sum(NOT settled) FROM calls WHERE {column} = ? GROUP BY model ORDER BY model",
        value,
    )
    return [Bill(*row)._replace(price_assumed=bool(row[6])) for row in rows]


async def spent(tx: Transaction, payer: Payer) -> dict[tuple[str, str, str], float]:
    """By `user`, `workspace` or `everyone`; then this `month` or `day`; then `usd` or `tokens`."""
    names = {
        f"person {payer.person}": "user",
        f"workspace {payer.workspace}": "workspace",
        "everyone": "everyone",
    }
    rows = await tx.rows(
        "SELECT payer, total(usd), total(tokens), total(usd) FILTER (WHERE day = date()), "
        "total(tokens) FILTER (WHERE day = date()) FROM spending "
        "WHERE payer IN (?, ?, ?) AND day >= date('now', 'start of month') GROUP BY payer",
        *names,
    )
    sums = {name: amounts for name, *amounts in rows}
    return {
        (whose, *column): amount
        for name, whose in names.items()
        for column, amount in zip(
            product(("month", "day"), ("usd", "tokens")), sums.get(name, [0] * 4), strict=True
        )
    }


async def reserve(tx: Transaction, payer: Payer, model: str, estimate: Spend) -> int:
    call: int = await tx.value(
        "INSERT INTO calls (workspace, person, seat, hypothesis, campaign, stage, model, input_tokens, "
        "output_tokens, cached_tokens, usd, price_assumed) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) "
        "RETURNING id",
        *(*payer, model, *astuple(estimate)),
    )
    return call


async def settle(tx: Transaction, call: int, actual: Spend) -> None:
    await tx.rows(
        "UPDATE calls SET input_tokens = ?, output_tokens = ?, cached_tokens = ?, usd = ?, "
        "price_assumed = ?, settled = 1 WHERE id = ?",
        *(*astuple(actual), call),
    )
