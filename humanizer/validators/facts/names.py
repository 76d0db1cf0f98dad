"""People, places and bodies are kept, and so is who is he and who is she."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher

from humanizer.validators.facts.findings import Finding, difference, failed, quoted, review
from humanizer.validators.facts.marks import BLANK, without
from humanizer.validators.facts.passage import Passage, Word
from humanizer.validators.facts.terms import is_acronym
from humanizer.validators.facts.words import folded, is_function, listed, meanings, phrases

Name = list[Word]

_MOST = 100
_OF_A_PLACE = ("ian", "ean", "ese", "ish")
_SURNAME = re.compile(r" [A-Z][a-z]+(?<!s)\b")
_DOTTED = re.compile(r"\b(?:[A-Z]\.){2,5}")
_HYPHENATED = re.compile(r"\b\w{1,30}-\w{1,30}")
_WITHIN_A_NAME = (" ", "-", " of ", " of the ", " de ", " del ", " van ", " von ", " & ")
_ORDINARY_ENDINGS = ("ly", "ing", "ed", "ion", "ment", "ity", "ness", "al", "ive", "ous", "ence", "ance", "s")


def check_names(original: Passage, rewrite: Passage) -> Iterator[Finding]:
    gone, come = _missing(original, rewrite), _missing(rewrite, original)
    # Part of a name may go ("Ada Lovelace", then "Lovelace"), but not give way to another part.
    replaced = {_slot(original, name) for name, _ in gone} & {_slot(rewrite, name) for name, _ in come}
    lost, added = (
        [p.text[name[0].start : name[-1].end] for name, whole in side if whole or _slot(p, name) in replaced]
        for p, side in ((original, gone), (rewrite, come))
    )
    if lost or added:
        yield (failed if replaced else review)(difference("name", lost, added))
    yield from _genders(original, rewrite)
    yield from _exchanged(original, rewrite)


def _names(passage: Passage) -> list[Name]:
    """Runs of capitalised words."""
    dated = [(q.start, q.end) for q in passage.quantities if q.needed or q.numeral]
    text = without(passage.prose, [*dated, *((mark.start, mark.end) for mark in passage.references)])
    found: list[Name] = []
    for index, word in enumerate(passage.words):
        lower = word.text.lower()
        if not word.text[0].isupper() or text[word.start] == BLANK or is_acronym(word.text) or len(lower) < 2:
            continue
        if is_function(lower) or lower in listed("claims", "titles") | listed("claims", "common"):
            continue
        if _opens(passage, index) and not _is_name_anyway(passage, index):
            continue
        if found and passage.prose[found[-1][-1].end : word.start] in _WITHIN_A_NAME:
            found[-1].append(word)
        else:
            found.append([word])
    return found


def _opens(passage: Passage, index: int) -> bool:
    """Whether any word would have a capital there."""
    word = passage.words[index]
    if not index or passage.words[index - 1].sentence != word.sentence:
        return BLANK not in passage.prose[passage.sentences[word.sentence][0] : word.start]
    gap = passage.prose[passage.words[index - 1].start : word.start]
    return (
        gap.rstrip(" *_").endswith((":", '"', "'", "\n", "!", "?", "-", "•"))
        and not gap[-2:].strip("-").isalpha()
    )


def _is_name_anyway(passage: Passage, index: int) -> bool:
    word = passage.words[index]
    lower, rest = word.text.lower(), passage.prose[word.end : word.end + 30]
    if lower in listed("claims", "places"):
        return True
    if lower in listed("claims", "openers") or lower.endswith(_ORDINARY_ENDINGS):
        return False
    # A capital after it makes it a first name, unless it is a word such as "Young Germans".
    has_surname = bool(_SURNAME.match(rest))
    return (
        has_surname or bool(phrases("claims", "speaking").match(rest.lstrip(", "))) or rest.startswith("'s ")
    )


def _missing(passage: Passage, other: Passage) -> list[tuple[Name, bool]]:
    """The words of each name that the other text lacks, and whether that is the loss of a whole name."""
    there = {_usual(word.text) for word in other.words}
    there |= {
        name
        for alias, name in meanings("claims", "aliases").items()
        if " " in alias and alias in other.prose.lower()
    }
    capitals = sorted({_usual(word.text) for word in other.words if word.text[0].isupper()})[: _MOST * 2]
    acronyms = {word.text.lower() for word in other.words if is_acronym(word.text)}
    acronyms |= {dotted.replace(".", "").lower() for dotted in _DOTTED.findall(other.text)}
    there |= {folded(word).replace("-", "") for word in _HYPHENATED.findall(other.prose)}

    def is_kept(word: Word) -> bool:
        name = _usual(word.text)
        return (
            name in there
            or name in acronyms
            or word.stem in other.stems
            or any(_alike(name, c) for c in capitals)
        )

    missing = []
    for name in _names(passage)[:_MOST]:
        letters = "".join(word.text[0] for word in name).lower()
        absent = [word for word in name if not is_kept(word)]
        if absent and not (len(name) > 1 and any(letters in short for short in acronyms)):
            is_generic = all(word.text.lower() in listed("claims", "generic") for word in name)
            missing.append((absent, absent == name and not is_generic))
    return missing


def _usual(word: str) -> str:
    return meanings("claims", "aliases").get(folded(word), folded(word))


def _alike(first: str, second: str) -> bool:
    """As Italy and Italian are, and Austria and Australia are not."""
    short, long = sorted((first, second), key=lambda name: (len(name), name.endswith("e")))
    adjective, noun = sorted((first, second), key=lambda name: not name.endswith(_OF_A_PLACE))
    is_known = {noun, adjective[:-1], adjective[:-3]} & listed("claims", "places")
    if adjective.endswith(_OF_A_PLACE) and not noun.endswith(_OF_A_PLACE) and not is_known:
        return adjective[:3] == noun[:3]
    return (
        len(short) >= 4
        and long.startswith(short[:-1])
        and long.endswith(("n", "ese", "ish", "i", "s", "ic", "ine"))
    )


def _slot(passage: Passage, name: Name) -> tuple[str, ...]:
    first, last = passage.index_at(name[0].start), passage.index_at(name[-1].end)
    return tuple(
        word.text.lower()
        for word in (*passage.words[max(0, first - 1) : first], *passage.words[last : last + 1])
    )


def _genders(original: Passage, rewrite: Passage) -> Iterator[Finding]:
    def used(passage: Passage, gender: str) -> list[str]:
        return [word.text for word in passage.words if word.text.lower() in listed("claims", gender)]

    for one, other in (("male", "female"), ("female", "male")):
        was, now = used(original, one), used(rewrite, other)
        if len(was) > len(used(rewrite, one)) and len(now) > len(used(original, other)):
            is_certain = not used(original, other) or not used(rewrite, one)
            yield (failed if is_certain else review)(difference("pronoun", was[:1], now[:1]))


def _exchanged(original: Passage, rewrite: Passage) -> Iterator[Finding]:
    """Two words that have each taken the other's place, as in "A beat B" and "B beat A"."""
    before, after = ([word.stem or word.text.lower() for word in p.words[:1500]] for p in (original, rewrite))
    edits = SequenceMatcher(None, before, after, autojunk=len(before) > 400).get_opcodes()
    if len(before) == len(after):
        edits += [("replace", at, at + 1, at, at + 1) for at, word in enumerate(before) if word != after[at]][
            :3
        ]
    seen: dict[tuple[str, str], int] = {}
    for kind, start, end, new_start, new_end in edits:
        if kind != "replace" or end - start != 1 or new_end - new_start != 1:
            continue
        earlier = seen.get((after[new_start], before[start]), start)
        seen[before[start], after[new_start]] = start
        first, second = original.words[earlier], original.words[start]
        between = original.words[earlier + 1 : start]
        is_linked = {"and", "or", ","} & {word.text for word in between}
        is_named = not (first.text.islower() or second.text.islower() or first.text.isdigit())
        if (
            between
            and first.stem
            and second.stem
            and is_named
            and not is_linked
            and first.sentence == second.sentence
        ):
            yield review(
                f"The names {quoted(first.text)} and {quoted(second.text)} seem to have changed places."
            )
