"""What the service itself must remember between runs and share between processes."""

from arena.ledger.database import Transaction

PAUSE = "pause"
"""The operator's reason."""
OUTAGE = "outage "
"""Followed by a model's name: why it is down."""
HEARD = "heard "
"""Followed by a platform: the time before which none of its events was missed."""


async def read(tx: Transaction, name: str) -> str | None:
    value: str | None = await tx.value("SELECT value FROM notes WHERE name = ?", name)
    return value


async def starting_with(tx: Transaction, prefix: str) -> dict[str, str]:
    """By the rest of the name."""
    rows = await tx.rows("SELECT name, value FROM notes WHERE instr(name, ?) = 1", prefix)
    return {name.removeprefix(prefix): value for name, value in rows}


async def write(tx: Transaction, name: str, value: str) -> None:
    await tx.rows("INSERT OR REPLACE INTO notes VALUES (?, ?)", name, value)


async def remove(tx: Transaction, name: str) -> bool:
    return bool(await tx.rows("DELETE FROM notes WHERE name = ? RETURNING 1", name))
