"""The commands. Each is written once here, and every platform and the command line offer it."""

from arena.commands import author, documents, glossary, operator, prose, reading, reviewer, seats, simulating
from arena.commands.spec import COMMANDS

__all__ = [
    "COMMANDS",
    "author",
    "documents",
    "glossary",
    "operator",
    "prose",
    "reading",
    "reviewer",
    "seats",
    "simulating",
]
