"""Removes words that are past their time, or all of one person's. Routes and points stay."""

from arena.ledger.database import Transaction

KEPT_KEYS_DAYS = 8
"""Longer than any catch-up looks back, or an event could be acted on again."""

_AGO = "strftime('%Y-%m-%dT%H:%M:%fZ', 'now', -? || ' days')"


async def expire(tx: Transaction, days: float) -> None:
    await tx.rows(f"DELETE FROM inbox WHERE at < {_AGO}", KEPT_KEYS_DAYS)
    # A reply may hold a pasted text too, and after a day nobody waits for it.
    await tx.rows("DELETE FROM outbox WHERE address IS NOT NULL AND at < strftime('%s', 'now') - 86400")
    expired = await tx.rows(
        f"DELETE FROM rewrite_texts WHERE (SELECT at FROM rewrites WHERE id = rewrite) <= {_AGO} RETURNING 1",
        days,
    )
    tx.erases |= bool(expired)


async def erase(tx: Transaction, person: str) -> int:
    """Gives the number of texts that were erased."""
    own = "(SELECT key FROM hypotheses WHERE author = ?1)"
    await tx.rows("UPDATE hypotheses SET label = NULL WHERE author = ?", person)
    await tx.rows(f"DELETE FROM outbox WHERE hypothesis IN {own} OR instr(lane, ?1 || ' ') = 1", person)
    erased, tx.erases = 0, True
    for where in (
        # Others' critiques and repairs quote the hypothesis, so its debate goes with it.
        f"texts WHERE owner = ?1 OR event IN (SELECT id FROM events WHERE hypothesis IN {own})",
        f"rewrite_texts WHERE rewrite IN (SELECT id FROM rewrites WHERE person = ?1 OR hypothesis IN {own})",
        "glossary WHERE person = ?1",
        "errands WHERE person = ?1",
    ):
        erased += len(await tx.rows(f"DELETE FROM {where} RETURNING 1", person))
    return erased
