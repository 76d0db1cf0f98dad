"""Removes words that are past their time, or all of one person's. Routes and points stay."""

from arena.ledger.codec import ERASED
from arena.ledger.database import Transaction

KEPT_KEYS_DAYS = 8
"""Longer than any catch-up looks back, or an event could be acted on again."""

_OWN = "(SELECT key FROM hypotheses WHERE author = ?1)"
_AGO = "strftime('%Y-%m-%dT%H:%M:%fZ', 'now', -? || ' days')"


async def expire(tx: Transaction, days: float) -> None:
    await tx.rows(f"DELETE FROM inbox WHERE at < {_AGO}", KEPT_KEYS_DAYS)
    # A reply may hold a pasted text too, and after a day nobody waits for it.
    await tx.rows("DELETE FROM outbox WHERE address IS NOT NULL AND at < strftime('%s', 'now') - 86400")
    for where in (
        f"rewrite_texts WHERE (SELECT at FROM rewrites WHERE id = rewrite) <= {_AGO}",
        f"rewrite_files WHERE (SELECT at FROM rewrites WHERE id = rewrite) <= {_AGO}",
        f"chunks WHERE at <= {_AGO}",
    ):
        await _delete(tx, where, days)


async def erase(tx: Transaction, person: str) -> int:
    """Gives the number of texts that were erased."""
    await tx.rows("UPDATE hypotheses SET label = NULL WHERE author = ?", person)
    blanked = await tx.rows(
        "UPDATE campaigns SET problem = ?2, name = ?2, pending = NULL, reason = '', state = 'done' "
        "WHERE person = ?1 AND name != ?2 RETURNING 1",
        *(person, ERASED),
    )
    fronts = await tx.rows(
        "UPDATE rankings SET front = NULL, person = NULL WHERE front IS NOT NULL "
        "AND (person = ?1 OR campaign IN (SELECT campaign FROM hypotheses WHERE author = ?1)) RETURNING 1",
        person,
    )
    tx.erases |= bool(blanked or fronts)
    await _delete(tx, f"comparisons WHERE first IN {_OWN} OR second IN {_OWN}", person)
    await _delete(tx, f"outbox WHERE hypothesis IN {_OWN} OR instr(lane, ?1 || ' ') = 1", person)
    places = (
        # Others' critiques and repairs quote the hypothesis, so its debate goes with it.
        f"texts WHERE owner = ?1 OR event IN (SELECT id FROM events WHERE hypothesis IN {_OWN})",
        "glossary WHERE person = ?1",
        "errands WHERE person = ?1",
        "simulations WHERE person = ?1",
    )
    return (
        len(blanked)
        + sum([await _delete(tx, where, person) for where in places])
        + await erase_rewrites(tx, person)
    )


async def erase_rewrites(tx: Transaction, person: str) -> int:
    await _delete(tx, "chunks WHERE person = ?", person)
    theirs = f"rewrite IN (SELECT id FROM rewrites WHERE person = ?1 OR hypothesis IN {_OWN})"
    return sum(
        [await _delete(tx, f"{table} WHERE {theirs}", person) for table in ("rewrite_texts", "rewrite_files")]
    )


async def _delete(tx: Transaction, where: str, value: object) -> int:
    count = len(await tx.rows(f"DELETE FROM {where} RETURNING 1", value))
    tx.erases |= bool(count)
    return count
