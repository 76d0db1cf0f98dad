"""Word lists, and the crude stems by which two wordings are compared."""

import re
import unicodedata
from functools import cache, lru_cache

from humanizer.prose.spelling import american
from humanizer.tables import table
from science.tables import any_of

_ENDING = re.compile(r"(?<=...)(?:ations?|ions?|ments?|ingly|edly|ing|ied|ies|ed|es|e?ly|(?<!s)s|e|y)$")


def entries(listed: str) -> list[str]:
    return [" ".join(entry.split()) for entry in listed.split(",") if entry.strip()]


@cache
def listed(file: str, name: str, section: str = "lists") -> frozenset[str]:
    return frozenset(entries(table(f"facts_{file}")[section][name]))


@cache
def meanings(file: str, section: str) -> dict[str, str]:
    """For a section of `meaning = "wording, wording"`, the meaning of each wording."""
    found = table(f"facts_{file}")[section]
    return {wording: meaning for meaning, wordings in found.items() for wording in entries(wordings)}


@cache
def phrases(file: str, name: str, section: str = "lists") -> re.Pattern[str]:
    """Matches any entry of a list as whole words, in any case."""
    return re.compile(rf"(?<!\w){any_of(listed(file, name, section))}(?!\w)", re.IGNORECASE)


def is_function(word: str) -> bool:
    return word in listed("words", "function")


def content(text: str) -> set[str]:
    """The stems of the words that are not function words."""
    return {stem(word) for word in re.findall(r"[^\W_]+", text.lower()) if not is_function(word)}


def folded(text: str) -> str:
    """In lower case and without accents."""
    return "".join(c for c in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(c))


@lru_cache(maxsize=8192)
def stem(word: str) -> str:
    word = american(folded(word))
    word = _ENDING.sub("", meanings("words", "irregular").get(word, word))
    word = word.removesuffix("at") if len(word) > 6 else word
    return word[:-1] if len(word) > 3 and word[-1] == word[-2] else word
