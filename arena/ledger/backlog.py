"""What waits on a platform: to be driven, to be tried again, or for a reviewer."""

from arena.ledger.database import Transaction

# The conditions repeat those of the partial indexes word for word, or SQLite would not use them.


async def running(tx: Transaction, platform: str) -> list[tuple[int, str]]:
    """Each key, with its sponsor."""
    query = "SELECT key, sponsor FROM hypotheses WHERE status = 'running' AND platform = ?"
    return await tx.rows(query, platform)


async def stalled(tx: Transaction, platform: str) -> list[int]:
    """Those paused for a cause that passes. In no order, so that no one debate pays for every try."""
    rows = await tx.rows(
        "SELECT key FROM hypotheses INDEXED BY hypotheses_stalled "
        "WHERE paused_for IN ('outage', 'budget', 'operator') AND platform = ? ORDER BY random()",
        platform,
    )
    return [key for (key,) in rows]


async def overdue(tx: Transaction, platform: str, hours: float, most: int) -> list[int]:
    """Those that have waited this long for a reviewer. Each is given once, until something happens to it."""
    rows = await tx.rows(
        "UPDATE hypotheses SET reminded = last_event WHERE key IN (SELECT key FROM ("
        "SELECT key, last_event FROM hypotheses INDEXED BY hypotheses_unreminded "
        "WHERE status IN ('escalated', 'in_review') AND reminded != last_event AND platform = ? "
        "ORDER BY last_event LIMIT ?) JOIN events ON id = last_event "
        "WHERE at < strftime('%Y-%m-%dT%H:%M:%fZ', 'now', -? || ' hours')) RETURNING key",
        *(platform, most, hours),
    )
    return [key for (key,) in rows]


async def live_threads(tx: Transaction, platform: str, most: int) -> list[str]:
    """Of the hypotheses that are not closed, the most recently active first."""
    rows = await tx.rows(
        "SELECT thread FROM hypotheses INDEXED BY hypotheses_live WHERE thread IS NOT NULL "
        "AND status NOT IN ('approved', 'rejected', 'withdrawn') AND platform = ? "
        "ORDER BY last_event DESC LIMIT ?",
        *(platform, most),
    )
    return list(dict.fromkeys(thread for (thread,) in rows))


async def correspondents(tx: Transaction, platform: str, most: int) -> list[str]:
    """The people who lately had a hypothesis or a rewrite in a workspace of direct messages."""
    rows = await tx.rows(
        "SELECT author FROM (SELECT author, workspace FROM hypotheses ORDER BY key DESC LIMIT ?2) "
        "WHERE instr(workspace, ?1) = 1 UNION "
        "SELECT person FROM (SELECT person, workspace FROM rewrites ORDER BY id DESC LIMIT ?2) "
        "WHERE instr(workspace, ?1) = 1",
        *(f"{platform}:dm:", most),
    )
    return [person for (person,) in rows]


async def counts(tx: Transaction) -> dict[str, int]:
    """For the operator: the hypotheses of all workspaces by status, and what the service owes."""
    found = dict(await tx.rows("SELECT status, count(*) FROM hypotheses GROUP BY status"))
    return found | {table: await tx.value(f"SELECT count(*) FROM {table}") for table in ("outbox", "errands")}
