"""What the humanizer answered, what people chose, and the terms that it must keep."""

from collections.abc import Sequence
from dataclasses import astuple, dataclass, fields
from enum import StrEnum

from arena.ledger.database import Transaction


class Choice(StrEnum):
    KEPT = "kept"
    DISCARDED = "discarded"
    RETRIED = "retried"


@dataclass(frozen=True)
class Wording:
    original: str
    text: str
    style: str


@dataclass(frozen=True)
class Rewrite:
    workspace: str
    person: str
    hypothesis: int | None
    version: int | None
    profile: str | None
    proofread: bool
    attempt: int
    editor: str
    decision: str
    score_before: float | None
    score_after: float | None
    choice: str | None = None


_COLUMNS = ", ".join(field.name for field in fields(Rewrite))


async def add(tx: Transaction, rewrite: Rewrite, wording: Wording) -> int:
    values = astuple(rewrite)
    number: int = await tx.value(
        f"INSERT INTO rewrites ({_COLUMNS}) VALUES ({', '.join('?' * len(values))}) RETURNING id", *values
    )
    await tx.rows("INSERT INTO rewrite_texts VALUES (?, ?, ?, ?)", number, *astuple(wording))
    return number


async def find(tx: Transaction, workspace: str, number: int) -> Rewrite | None:
    rows = await tx.rows(f"SELECT {_COLUMNS} FROM rewrites WHERE workspace = ? AND id = ?", workspace, number)
    return Rewrite(*rows[0]) if rows else None


async def latest(tx: Transaction, workspace: str, person: str) -> int | None:
    number: int | None = await tx.value(
        "SELECT max(id) FROM rewrites WHERE person = ? AND workspace = ?", person, workspace
    )
    return number


async def wording(tx: Transaction, number: int) -> Wording | None:
    """None once it is erased."""
    rows = await tx.rows("SELECT original, text, style FROM rewrite_texts WHERE rewrite = ?", number)
    return Wording(*rows[0]) if rows else None


async def choose(tx: Transaction, number: int, choice: Choice) -> None:
    await tx.rows("UPDATE rewrites SET choice = ? WHERE id = ?", choice, number)
    if choice is Choice.DISCARDED:
        await tx.rows("DELETE FROM rewrite_texts WHERE rewrite = ?", number)


async def was_told(tx: Transaction, person: str, models: Sequence[str]) -> bool:
    query = "SELECT 1 FROM disclosures WHERE person = ? AND models = ?"
    return bool(await tx.rows(query, person, " ".join(models)))


async def note_told(tx: Transaction, person: str, models: Sequence[str]) -> None:
    await tx.rows("INSERT OR IGNORE INTO disclosures VALUES (?, ?)", person, " ".join(models))


async def glossary(tx: Transaction, workspace: str) -> dict[str, str]:
    """Each term, and who added it."""
    return dict(
        await tx.rows("SELECT term, person FROM glossary WHERE workspace = ? ORDER BY folded", workspace)
    )


async def add_term(tx: Transaction, workspace: str, term: str, person: str) -> None:
    await tx.rows(
        "INSERT OR IGNORE INTO glossary VALUES (?, ?, ?, ?)", workspace, term.casefold(), term, person
    )


async def remove_term(tx: Transaction, workspace: str, term: str) -> None:
    await tx.rows("DELETE FROM glossary WHERE workspace = ? AND folded = ?", workspace, term.casefold())
