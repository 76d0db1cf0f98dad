"""Slow commands that were accepted and not yet answered."""

from arena.ledger.database import Transaction


async def add(tx: Transaction, platform: str, person: str, request: str) -> int:
    errand: int = await tx.value(
        "INSERT INTO errands (platform, person, request) VALUES (?, ?, ?) RETURNING id",
        *(platform, person, request),
    )
    return errand


async def take_up(tx: Transaction, platform: str) -> list[tuple[int, str, int]]:
    """Each errand's id and request, and which try this is."""
    query = "UPDATE errands SET tries = tries + 1 WHERE platform = ? RETURNING id, request, tries"
    return sorted(await tx.rows(query, platform))


async def exists(tx: Transaction, errand: int) -> bool:
    return bool(await tx.rows("SELECT 1 FROM errands WHERE id = ?", errand))


async def finish(tx: Transaction, errand: int) -> bool:
    """Whether it was still there."""
    return bool(await tx.rows("DELETE FROM errands WHERE id = ? RETURNING 1", errand))
