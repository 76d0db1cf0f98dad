"""Ids of people, of hypotheses (HT-0042) and of campaigns (CP-3), which are read forgivingly."""

import re

MAX_CHOSEN = 999_999

LOCAL = "local"
"""The person at the shell, and their workspace."""

_ID = re.compile(r"(?:(ht)[-‐‑–—_ ]?|#)?([0-9]{1,9})[:;,.?!]?", re.IGNORECASE)


def format_id(number: int) -> str:
    return f"HT-{number:04d}"


def format_campaign(number: int) -> str:
    return f"CP-{number}"


def parse_campaign(word: str) -> int | None:
    match = re.fullmatch(r"cp[-‐‑–—_]?([0-9]{1,9})[:;,.?!]?", word.strip().strip("`*()"), re.IGNORECASE)
    return int(match[1]) if match else None


def parse_id(word: str, *, bare: bool = True) -> int | None:
    """The number in `HT-0042`, `ht42` or, if `bare` allows, `42`."""
    match = _ID.fullmatch(word.strip().strip("`*()"))
    return int(match[2]) if match and (bare or match[1]) else None


def resembles_id(word: str) -> bool:
    return bool(re.match(r"\W*ht\W?[\dO]*\d", word, re.IGNORECASE))


def platform_of(user: str) -> str:
    """Of a user id in the settings. Discord's are numbers, and Slack's begin with a letter."""
    return "discord" if user.isdecimal() else "slack"
