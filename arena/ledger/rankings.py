"""Stores the judges' answers, and each campaign's latest ranking."""

import json
from collections.abc import Iterable
from typing import NamedTuple

from arena.ledger.database import Transaction


class Comparison(NamedTuple):
    first: int
    first_shown: str
    second: int
    second_shown: str
    judge: str
    score: float


async def add(tx: Transaction, question: str, comparison: Comparison) -> None:
    await tx.rows("INSERT OR IGNORE INTO comparisons VALUES (?, ?, ?, ?, ?, ?, ?)", question, *comparison)


async def comparisons(tx: Transaction, question: str, keys: Iterable[int]) -> list[Comparison]:
    rows = await tx.rows(
        "SELECT first, first_shown, second, second_shown, judge, score FROM comparisons "
        "WHERE question = ? AND first IN (SELECT value FROM json_each(?))",
        *(question, json.dumps(list(keys))),
    )
    return [Comparison(*row) for row in rows]


async def save(tx: Transaction, campaign: int, ranking: str) -> None:
    await tx.rows(
        "INSERT INTO rankings (campaign, ranking) VALUES (?, ?) "
        "ON CONFLICT (campaign) DO UPDATE SET ranking = excluded.ranking",
        *(campaign, ranking),
    )


async def save_front(tx: Transaction, campaign: int, front: str, person: str) -> None:
    await tx.rows("UPDATE rankings SET front = ?, person = ? WHERE campaign = ?", front, person, campaign)


async def load(tx: Transaction, campaign: int) -> tuple[str, str | None] | None:
    """The ranking and the front."""
    rows = await tx.rows("SELECT ranking, front FROM rankings WHERE campaign = ?", campaign)
    return (rows[0][0], rows[0][1]) if rows else None
