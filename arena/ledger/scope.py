"""Which part of the ledger someone may see from where they ask."""

import json
from dataclasses import dataclass

SEEN = "workspace = ?1 AND (?2 IS NULL OR audience IN (SELECT value FROM json_each(?2)))"
"""A condition on a table with those two columns. Its values are a scope's, and come first."""


@dataclass(frozen=True)
class Scope:
    workspace: str
    audiences: tuple[str, ...] | None = None
    """The private rooms that are open to them, and '' for what is public. None opens all."""

    @property
    def values(self) -> tuple[str, str | None]:
        return self.workspace, None if self.audiences is None else json.dumps(self.audiences)

    def includes(self, audience: str) -> bool:
        return self.audiences is None or audience in self.audiences
