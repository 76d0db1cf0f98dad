"""The little grammar that edits need: verb forms, plurals, "a" or "an", and capitals."""

import re
from enum import StrEnum
from functools import cache

from humanizer.tables import table
from science.tables import any_of


class Form(StrEnum):
    BASE = "base"
    S = "s"
    PAST = "past"
    PARTICIPLE = "participle"
    ING = "ing"


@cache
def word_list(name: str) -> tuple[str, ...]:
    return tuple(entry.strip() for entry in table("surgical")["words"][name].split(",") if entry.strip())


def expanded(source: str) -> str:
    """A pattern with each `<name>` or `<name.form>` replaced by the list or pattern of that name."""
    return re.sub(r"(?<!\?P)<([a-z_]+)(?:\.([a-z]+))?>", lambda found: _named(*found.groups()), source)


@cache
def _named(name: str, form: str | None) -> str:
    if source := table("surgical")["patterns"].get(name):
        return f"(?:{expanded(source)})"
    entries = [inflected(entry, Form(form)) if form else entry for entry in word_list(name)]
    return rf"(?:\b{any_of(entries)}\b)".replace("'", "['’]")


@cache
def pattern(source: str) -> re.Pattern[str]:
    return re.compile(expanded(source), re.IGNORECASE)


@cache
def inflected(word: str, form: Form) -> str:
    """A form of a verb. The S form is also the plural of a regular noun."""
    if form is Form.BASE:
        return word
    if irregular := table("surgical")["irregular"].get(word):
        return str(dict(zip(Form, [word, *irregular.split()], strict=True))[form])
    if form is Form.ING:
        return re.sub(r"(?<!e)e$", "", word) + "ing"
    if re.search(r"[^aeiou]y$", word):
        return word[:-1] + ("ies" if form is Form.S else "ied")
    if form is Form.S:
        return word + ("es" if word.endswith(("s", "x", "z", "ch", "sh")) else "s")
    return word.removesuffix("e") + "ed"


def past_or_participle(before: str, after: str) -> Form | None:
    """Whether an -ed verb between these words is like "showed" or "shown". None if it could be either."""
    if pattern("<perfect_or_passive> $").search(before) or after.startswith(" by "):
        return Form.PARTICIPLE
    if pattern(r"\b(?:I|we|he|she|they|who) (?:<adverb> )?$").search(before) and "?" not in after:
        return Form.PAST
    if pattern(" <object>").match(after) and not pattern(r"<have>|['’](?:ve|d)\b|<be>").search(before):
        return Form.PAST
    return None


def article(word: str) -> str | None:
    """The indefinite article before a word. None where it depends on how the writer says the word."""
    if not re.fullmatch(r"[A-Za-z][a-z]+", word) or pattern("<either_article>").match(word):
        return None
    if pattern("<silent_h>").match(word):
        return "an"
    return "an" if word[0] in "aeiouAEIOU" and not pattern("<consonant_sound>").match(word) else "a"


def capitalised(word: str) -> str | None:
    """A word as it opens a sentence. None if it cannot, or if its case may matter: 12, mRNA, p53, t-test."""
    if word[:1].isupper():
        return word
    if re.fullmatch(r"a|[a-z]{2,}(?:[-'’][A-Za-z]+)*", word) and word not in word_list("always_lower"):
        return word[0].upper() + word[1:]
    return None
