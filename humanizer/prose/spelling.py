"""Keeps a text's British or American spelling."""

import re
from functools import cache
from itertools import product
from typing import Literal

from humanizer.prose.spans import blanked, protected_spans
from humanizer.tables import table

Variety = Literal["british", "american"]

_WORD = re.compile(r"[A-Za-z]+")
_AFTER_A_NUMBER = re.compile(r"(?i)(?:\d|\b(?:one|per|square|cubic))[ -]$")
_BEFORE_A_VERB = re.compile(
    r"(?i)\b(?:to|can|could|may|must|should|will|would|not|I|we|you|he|she|they|who) $"
)
_BEFORE_A_NOUN = re.compile(
    r"(?i)\b(?:an?|the|this|its|their|our|his|her|my|your|in|of|for|with|into|good|best|common|\w+al) $"
)
_AFTER_OUR = ("", "s", "ed", "ing", "er", "ers", "able", "ably", "al", "ally", "ful", "less", "ite", "ites")
_AFTER_ISE = ("e", "es", "ed", "ing", "er", "ers", "able", "ation", "ations", "ational", "ability")


def american(word: str) -> str:
    """The American spelling of a lower-case word."""
    return _to_american().get(word, word)


def variety(text: str) -> Variety | None:
    """None if the text shows neither, or both equally."""
    words = _ordinary_words(text)
    british = sum(word in _to_american() for word in words)
    # Oxford spelling has -ize beside colour, so beside British words -ize says nothing.
    us = sum(word in _to_british() and not (british and "iz" in word) for word in words)
    return None if british == us else "british" if british > us else "american"


def keep_spelling(original: str, rewrite: str) -> str:
    """The rewrite with its words spelled as the original spells them, or would."""
    wanted, used = variety(original), set(_WORD.findall(original.lower()))
    oxford = any("iz" in word and word in _to_british() for word in used)
    prose = blanked(rewrite, protected_spans(rewrite), " ")

    def respelled(match: re.Match[str]) -> str:
        word = match[0].lower()
        other = _to_american().get(word) or _to_british().get(word) or _own_form(prose, match, used)
        if not other or word in used or not _is_ordinary(prose, match):
            return match[0]
        is_stray = wanted == ("american" if word in _to_american() else "british")
        if other in used or word in _one_way() or (is_stray and not (oxford and "iz" in word)):
            return other.capitalize() if match[0].istitle() else other
        return match[0]

    return _WORD.sub(respelled, rewrite)


def _own_form(prose: str, word: re.Match[str], used: set[str]) -> str | None:
    """The British form of a word such as "license", if the writer used it and it is that part of speech."""
    british = _one_way().get(word[0].lower())
    if british is None or not {british.removesuffix("s"), british.removesuffix("s") + "s"} & used:
        return None
    before = (max(0, word.start() - 12), word.start())
    if british.startswith("metre"):
        # A gas meter is a meter everywhere.
        return british if british in used or _AFTER_A_NUMBER.search(prose, *before) else None
    is_verb = bool(_BEFORE_A_VERB.search(prose, *before))
    if british.startswith("practise"):
        bare = not _BEFORE_A_NOUN.search(prose, *before) and not prose.startswith(" of ", word.end())
        return british if is_verb or (bare and british in used and word[0].islower()) else None
    return None if is_verb else british


def _ordinary_words(text: str) -> list[str]:
    prose = blanked(text, protected_spans(text), " ")
    return [match[0].lower() for match in _WORD.finditer(prose) if _is_ordinary(prose, match)]


def _is_ordinary(prose: str, word: re.Match[str]) -> bool:
    """Not protected, and no part of a name such as the World Health Organization."""
    if prose[word.start()] == " ":
        return False
    if word[0].islower():
        return True
    before = prose[max(0, word.start() - 3) : word.start()].rstrip(" ")
    after = prose[word.end() : word.end() + 2]
    return word[0].istitle() and before[-1:] in ("", ".", "!", "?", "\n") and not after.strip().isupper()


@cache
def _pairs() -> dict[str, str]:
    data = table("spelling")
    families = (
        ("our", (*_AFTER_OUR, "hood", "hoods"), lambda stem: stem[:-3] + "or"),
        ("ise", _AFTER_ISE, lambda stem: stem[:-1] + "z"),
        ("doubled", ("ed", "ing", "er", "ers"), lambda stem: stem[:-1]),
    )
    pairs = {
        stem + ending: change(stem) + ending  # type: ignore[no-untyped-call]
        for name, endings, change in families
        for stem, ending in product(data[name].split(), endings)
    }
    pairs |= {uk + s: us + s for (uk, us), s in product(data["words"].items(), ("", "s"))}
    neutral = data["neutral"].split()
    return {
        prefix + uk: prefix + us
        for prefix, (uk, us) in product(("", *data["prefixes"].split()), pairs.items())
        if uk not in neutral and not uk.endswith("lysation")
    }


@cache
def _to_american() -> dict[str, str]:
    return _pairs() | {uk: us for us, uk in _one_way().items()}


@cache
def _one_way() -> dict[str, str]:
    """By the form that both countries use."""
    return {us + s: uk + s for (uk, us), s in product(table("spelling")["one_way"].items(), ("", "s"))}


@cache
def _to_british() -> dict[str, str]:
    return {us: uk for uk, us in _pairs().items()}
