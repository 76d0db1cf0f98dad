"""The ledger as JSONL, CSV or preference pairs, a page at a time."""

import json
import math
from collections.abc import AsyncIterator, Iterable
from typing import Any, NamedTuple

from arena import ranking
from arena.campaigns.campaign import Campaign
from arena.ledger import Ledger, campaigns
from arena.ledger.scope import Scope
from arena.reports import dossiers, pairs, rows
from arena.reports.cells import BOM, csv_lines
from arena.reports.rows import Row
from arena.views.ranking import ranking_data

FORMATS = ("jsonl", "csv", "pairs")

# Some readers split lines at U+2028, U+2029 and U+0085, and a terminal obeys the others.
_ESCAPES = {
    code: f"\\u{code:04x}"
    for code in (0x2028, 0x2029, *range(0x7F, 0xA0), *range(0x202A, 0x202F), *range(0x2066, 0x206A))
}


class Chunk(NamedTuple):
    text: str
    rows: int


async def export(ledger: Ledger, scope: Scope, campaign: Campaign | None, kind: str) -> AsyncIterator[Chunk]:
    keys = await dossiers.keys_of(ledger, scope, campaign)
    if kind == "pairs":
        async for found in _pairs(ledger, scope, keys):
            yield _lines([pair._asdict() for pair in found if pair.is_usable])
        return
    if kind == "csv":
        yield Chunk(BOM + csv_lines([rows.COLUMNS]), 0)
    async for records in _records(ledger, keys):
        yield Chunk(csv_lines(map(rows.flat, records)), len(records)) if kind == "csv" else _lines(records)


async def _records(ledger: Ledger, keys: list[int]) -> AsyncIterator[list[Row]]:
    known: dict[int, tuple[Campaign | None, dict[object, Row]]] = {}
    async for page in dossiers.pages(ledger, keys):
        # Only this page's are kept. A campaign's hypotheses mostly stand together.
        wanted = {dossier.h.campaign for dossier in page}
        known = {key: known.get(key) or await _campaign(ledger, key) for key in wanted}
        records = []
        for dossier in page:
            campaign, ranks = known[dossier.h.campaign]
            records.append(rows.record(dossier, campaign, ranks.get(dossier.h.id)))
        yield records


async def _campaign(ledger: Ledger, key: int) -> tuple[Campaign | None, dict[object, Row]]:
    """With each hypothesis's rank, by id."""
    if not key:
        return None, {}
    async with ledger.transaction(write=False) as tx:
        campaign = await campaigns.load(tx, key)
        ranked = await ranking.stored(tx, campaign)
    return campaign, {row.pop("id"): row for row in (ranking_data(ranked) if ranked else ())}


async def _pairs(ledger: Ledger, scope: Scope, keys: list[int]) -> AsyncIterator[Iterable[pairs.Pair]]:
    met: set[int] = set()
    async for page in dossiers.pages(ledger, keys):
        met |= {dossier.h.campaign for dossier in page}
        yield [pair for dossier in page for pair in pairs.improvements(dossier)]
    for key in sorted(met - {0}):
        async with ledger.transaction(write=False) as tx:
            campaign = await campaigns.load(tx, key)
            members = sorted(await campaigns.members(tx, campaign, scope), key=lambda h: h.number)
            known = await pairs.comparisons(tx, campaign, [h.key for h in members])
        yield pairs.decisions(campaign, members)
        yield pairs.verdicts(campaign, members, known)


def _lines(records: list[Row]) -> Chunk:
    text = "".join(f"{json.dumps(_finite(record), ensure_ascii=False)}\n" for record in records)
    return Chunk(text.translate(_ESCAPES), len(records))


def _finite(value: Any) -> Any:
    """JSON has no infinity and no NaN."""
    if isinstance(value, dict):
        return {name: _finite(item) for name, item in value.items()}
    if isinstance(value, list):
        return [_finite(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value
