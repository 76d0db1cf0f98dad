"""The commands. Each is written once here, and every platform and the command line offer it."""

from arena.commands import (
    author,
    campaigns,
    documents,
    glossary,
    lab,
    operator,
    prose,
    ranking,
    reading,
    reports,
    reviewer,
    seats,
    simulating,
)
from arena.commands.spec import COMMANDS

__all__ = [
    "COMMANDS",
    "author",
    "campaigns",
    "documents",
    "glossary",
    "lab",
    "operator",
    "prose",
    "ranking",
    "reading",
    "reports",
    "reviewer",
    "seats",
    "simulating",
]
