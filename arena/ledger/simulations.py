"""The runs of solvers, which are also the cache."""

import zlib
from typing import NamedTuple

from pydantic import TypeAdapter

from arena.ledger.database import Transaction
from arena.ledger.scope import SEEN, Scope
from science.simulations.runs import Run

_RUN = TypeAdapter(Run)
# The run of a hypothesis follows it into a private channel.
_SEEN = f"{SEEN} AND (hypothesis IS NULL OR (SELECT {SEEN} FROM hypotheses h WHERE h.key = hypothesis))"


class Owner(NamedTuple):
    workspace: str
    audience: str
    person: str
    hypothesis: int | None = None


async def add(tx: Transaction, owner: Owner, key: str, request: str, run: Run) -> int:
    number: int = await tx.value(
        "INSERT INTO simulations (workspace, audience, person, hypothesis, key, request, run) "
        "VALUES (?, ?, ?, ?, ?, ?, ?) RETURNING id",
        *(*owner, key, request, zlib.compress(_RUN.dump_json(run, fallback=float, warnings=False))),
    )
    return number


async def cached(tx: Transaction, owner: Owner, key: str) -> Run | None:
    """Only from runs that the owner may see, or a quick answer would tell what others work on."""
    scope = Scope(owner.workspace, ("", owner.audience))
    found = await _latest(tx, f"{_SEEN} AND key = ?3", *scope.values, key)
    return found[1] if found else None


async def by_number(tx: Transaction, scope: Scope, number: int) -> tuple[str, Run] | None:
    """The request and its run."""
    return await _latest(tx, f"{_SEEN} AND id = ?3", *scope.values, number)


async def _latest(tx: Transaction, where: str, *values: object) -> tuple[str, Run] | None:
    rows = await tx.rows(
        f"SELECT request, run FROM simulations WHERE {where} ORDER BY id DESC LIMIT 1", *values
    )
    return (rows[0][0], _RUN.validate_json(zlib.decompress(rows[0][1]))) if rows else None
