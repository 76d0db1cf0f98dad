"""Stores and finds campaigns."""

import asyncio
import json
from collections import Counter

from arena.campaigns.campaign import Campaign, State, Variant
from arena.debate.events import Person
from arena.debate.state import Hypothesis, Place
from arena.ledger import hypotheses
from arena.ledger.database import Transaction
from arena.ledger.scope import SEEN, Scope

Pending = list[tuple[str | None, str]]
"""The label and the text of each hypothesis from a file."""


async def create(tx: Transaction, c: Campaign, pending: Pending) -> None:
    """Gives it its key and number."""
    where = (c.place.platform, c.place.channel) if c.place else (None, None)
    [(c.key, c.number)] = await tx.rows(
        "INSERT INTO campaigns (workspace, audience, person, name, problem, variant, wanted, imported, usd, "
        "tokens, platform, channel, state, pending, number) "
        "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, "
        "(SELECT coalesce(max(number), 0) + 1 FROM campaigns WHERE workspace = ?1)) RETURNING key, number",
        *(c.workspace, c.audience, c.person.id, c.person.name, c.problem, c.variant, c.wanted, c.imported),
        *(c.usd, c.tokens, *where, c.state, json.dumps(pending, ensure_ascii=False)),
    )


async def load(tx: Transaction, key: int) -> Campaign:
    [
        (workspace, audience, person, name, problem, variant, wanted, imported, usd, tokens, *rest)
    ] = await tx.rows(
        "SELECT workspace, audience, person, name, problem, variant, wanted, imported, usd, tokens, "
        "platform, channel, state, reason, number FROM campaigns WHERE key = ?",
        key,
    )
    platform, channel, state, reason, number = rest
    place = Place(platform, channel) if platform else None
    about = Person(id=person, name=name), problem, Variant(variant), wanted, bool(imported)
    return Campaign(workspace, audience, *about, usd, tokens, place, State(state), reason, key, number)


async def save(tx: Transaction, c: Campaign) -> None:
    await tx.rows(
        "UPDATE campaigns SET state = ?, reason = ?, usd = ?, tokens = ? WHERE key = ?",
        *(c.state, c.reason, c.usd, c.tokens, c.key),
    )


async def by_number(tx: Transaction, scope: Scope, number: int) -> Campaign | None:
    key = await tx.value(f"SELECT key FROM campaigns WHERE {SEEN} AND number = ?3", *scope.values, number)
    return await load(tx, key) if key else None


async def latest(tx: Transaction, scope: Scope, *states: State, person: str | None = None) -> Campaign | None:
    key = await tx.value(
        f"SELECT key FROM campaigns WHERE {SEEN} AND state IN (SELECT value FROM json_each(?3)) "
        "AND (?4 IS NULL OR person = ?4) ORDER BY number DESC LIMIT 1",
        *(*scope.values, json.dumps(states), person),
    )
    return await load(tx, key) if key else None


async def live(tx: Transaction, platform: str) -> list[int]:
    query = "SELECT key FROM campaigns WHERE state IN ('running', 'waiting') AND platform = ?"
    return [key for (key,) in await tx.rows(query, platform)]


async def live_of(tx: Transaction, person: str) -> list[int]:
    query = "SELECT key FROM campaigns WHERE state IN ('running', 'waiting') AND person = ?"
    return [key for (key,) in await tx.rows(query, person)]


async def pending(tx: Transaction, c: Campaign) -> Pending | None:
    """None once drafting is over."""
    stored = await tx.value("SELECT pending FROM campaigns WHERE key = ?", c.key)
    return None if stored is None else [(label, text) for label, text in json.loads(stored)]


async def set_pending(tx: Transaction, c: Campaign, left: Pending | None) -> None:
    stored = None if left is None else json.dumps(left, ensure_ascii=False)
    await tx.rows("UPDATE campaigns SET pending = ? WHERE key = ?", stored, c.key)


async def members(
    tx: Transaction, c: Campaign, scope: Scope | None = None, most: int = -1
) -> list[Hypothesis]:
    """In the order of the queue. With a scope, without those that have since become private."""
    rows = await tx.rows(
        f"SELECT key FROM hypotheses INDEXED BY hypotheses_by_campaign WHERE {SEEN} AND campaign = ?3 "
        "ORDER BY turn LIMIT ?4",
        *(*(scope or Scope(c.workspace)).values, c.key, most),
    )
    found = []
    for (key,) in rows:
        found.append(await hypotheses.load(tx, key))
        await asyncio.sleep(0)  # A thousand would hold up the platforms' heartbeats.
    return found


async def counts(tx: Transaction, c: Campaign) -> Counter[str]:
    """By status."""
    query = "SELECT status, count(*) FROM hypotheses WHERE campaign = ? GROUP BY status"
    return Counter(dict(await tx.rows(query, c.key)))
