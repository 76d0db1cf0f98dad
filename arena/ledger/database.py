"""The connection to the ledger. All reading and writing happens inside a transaction."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Any, Self

import aiosqlite

from arena.errors import Unavailable
from arena.ledger.copies import LEDGER
from arena.ledger.schema import migrate

WAIT_SECONDS = 10
"""For another process to finish writing."""


class Transaction:
    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection
        self.after_commit: list[Callable[[], None]] = []
        self.erases = False
        """Set it to have the write-ahead log emptied afterwards, in which erased words would linger."""

    async def rows(self, sql: str, *values: object) -> list[Any]:
        return list(await self._connection.execute_fetchall(sql, values))

    async def value(self, sql: str, *values: object) -> Any:
        """The first column of the first row, or None."""
        rows = await self.rows(sql, *values)
        return rows[0][0] if rows else None


class Ledger:
    def __init__(self, path: Path, connection: aiosqlite.Connection) -> None:
        self.path = path
        self._connection = connection
        self._turn = asyncio.Lock()

    @classmethod
    async def open(cls, home: Path) -> Self:
        path = home / LEDGER
        try:
            await asyncio.to_thread(home.mkdir, mode=0o700, parents=True, exist_ok=True)
            await asyncio.to_thread(migrate, path)
            connection = await aiosqlite.connect(path, isolation_level=None, timeout=WAIT_SECONDS)
        except (OSError, sqlite3.Error) as error:
            raise Unavailable(
                "The ledger {} cannot be opened: {}. Set `ARENA_HOME` to a folder that Arena may write to.",
                path,
                getattr(error, "strerror", None) or error,
            ) from error
        await connection.execute("PRAGMA foreign_keys = ON")
        await connection.execute("PRAGMA secure_delete = ON")
        return cls(path, connection)

    async def close(self) -> None:
        async with self._turn:
            await self._connection.close()

    @asynccontextmanager
    async def transaction(self, *, write: bool = True) -> AsyncIterator[Transaction]:
        """Commits everything or nothing. One that does not `write` never waits for another process."""
        transaction = Transaction(self._connection)
        async with self._turn:
            try:
                await transaction.rows("BEGIN IMMEDIATE" if write else "BEGIN")
                yield transaction
                await self._connection.commit()
                if transaction.erases:
                    with suppress(sqlite3.OperationalError):
                        await transaction.rows("PRAGMA wal_checkpoint(TRUNCATE)")
            except BaseException as error:
                await self._connection.rollback()
                if isinstance(error, sqlite3.OperationalError) or type(error) is sqlite3.DatabaseError:
                    raise Unavailable(
                        "The ledger cannot be used ({}), so nothing was changed. Check the disk and whether "
                        "another program holds the file, then try again.",
                        error,
                    ) from error
                raise
        for action in transaction.after_commit:
            action()
