"""Applies the numbered files in `migrations/` that a ledger has not had yet."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from filelock import FileLock

from arena.errors import Unavailable
from arena.ledger.copies import back_up, without_serve

MIGRATIONS = Path(__file__).parent / "migrations"

_OLDER_SERVE = "The ledger {} needs an upgrade, and an older `!serve` is using it. Stop that one first."


def migrate(path: Path, folder: Path = MIGRATIONS) -> None:
    """Brings the ledger up to date, wholly or not at all, after making a backup."""
    scripts = {script.stem: script for script in sorted(folder.glob("*.sql"))}
    # SQLite does not wait for a busy database when it changes the journal mode, so openers take turns.
    with FileLock(f"{path}.lock"), closing(sqlite3.connect(path, isolation_level=None, timeout=10)) as db:
        applied = _applied(db)
        if unknown := sorted(applied - scripts.keys()):
            raise Unavailable(
                "The ledger {} was written by a newer Arena (it has the migration {}) and was left as it is. "
                "Upgrade Arena.",
                path,
                unknown[0],
            )
        db.execute("PRAGMA journal_mode = WAL")
        if missing := [script for name, script in scripts.items() if name not in applied]:
            with without_serve(path.parent, Unavailable(_OLDER_SERVE, path)):
                if applied:
                    back_up(path, occasion=f"before-{missing[0].stem}")
                _apply(db, missing)


def _apply(db: sqlite3.Connection, scripts: list[Path]) -> None:
    db.execute("BEGIN IMMEDIATE")
    db.execute("CREATE TABLE IF NOT EXISTS migrations (name TEXT PRIMARY KEY, applied_at TEXT NOT NULL)")
    for script in scripts:
        for statement in _statements(script.read_text(encoding="utf-8")):
            db.execute(statement)
        db.execute("INSERT INTO migrations VALUES (?, datetime('now'))", (script.stem,))
    db.execute("COMMIT")


def _applied(db: sqlite3.Connection) -> set[str]:
    if db.execute("SELECT 1 FROM sqlite_master WHERE name = 'migrations'").fetchone() is None:
        return set()
    return {name for (name,) in db.execute("SELECT name FROM migrations")}


def _statements(script: str) -> Iterator[str]:
    # `executescript` would commit the open transaction first.
    statement = ""
    for line in script.splitlines(keepends=True):
        statement += line
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""
