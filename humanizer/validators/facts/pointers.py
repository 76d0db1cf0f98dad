"""Finds what points elsewhere: citations, and references to figures, tables and the like."""

import re
from collections.abc import Iterator
from functools import cache

from humanizer.validators.facts.marks import Mark
from humanizer.validators.facts.words import folded, is_function, listed, meanings
from science.tables import any_of

AUTHOR_YEAR = "author-year"

_PAGES = r"(?:, ?pp?\. ?\d{1,5}(?:[-–]\d{1,5})?)?"
_NUMERIC = re.compile(
    rf"\[(?P<list>[1-9]\d{{0,3}}(?: ?[,;–-] ?\d{{1,4}}){{0,40}}){_PAGES}\](?:[-–]\[(?P<last>\d{{1,4}})\])?"
    r"|\b[Rr]efs?\.? (?P<named>\d{1,4}(?:[,–-] ?\d{1,4}){0,20})\b"
)
# A raised number after a short word or a digit is a power.
_RAISED = re.compile(r"(?:(?<=[a-z]{4})|(?<=[^\d\s][.,;]))[⁰¹²³⁴-⁹]{1,3}(?:[,˒⁻–-][⁰¹²³⁴-⁹]{1,3}){0,20}")
_LOWERED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻˒", "0123456789-,")
_LATEX = re.compile(
    r"\\(\w{0,8}[Cc]ite\w{0,8}|\w{0,5}ref|label)\*?(?:\[[^\[\]]{0,80}\]){0,2}\{([^{}]{1,400})\}"
)
_KEYED = re.compile(r"(?<![\w@])@\w[\w:.-]{0,80}(?<![:.-])|\[\^[\w-]{1,40}\]|(?<=[\w.,])[†‡]")
_YEAR = r"(?:(?:1[5-9]|20)\d\d[a-z]?(?![\w%]|[.–-]\d)|n\.d\.|in press|forthcoming)"
_AUTHOR = (
    r"(?<![\w'-])(?P<name>[A-ZÀ-ÖØ-ÞĀ-Ž][^\W\d_]{1,30}(?:[-'][^\W\d_]{2,30}){0,2})"
    r"(?P<others>,? et\.? al\.?| and (?:colleagues|co-?workers|co-?authors))?(?:'s?)?"
)
_YEARS = rf"(?P<years>{_YEAR}(?:[,;] ?{_YEAR}){{0,6}})"
_NARRATIVE = re.compile(rf"{_AUTHOR} ?[(\[]{_YEARS}(?=[)\],:;])")
_PARENTHETICAL = re.compile(rf"{_AUTHOR},? {_YEARS}(?=[)\],:;])")
_BRACKETS = re.compile(r"[(\[][^()\[\]]{4,600}[)\]]")
_LABEL = r"(?:[A-Z]?\.?\d{1,3}(?:\.\d{1,3}){0,4}(?:[a-zA-Z]|\([a-z]\))?|[IVX]{1,5}|[A-Z])(?![\w%]|\.\d)"
_ONE = rf"(?:\({_LABEL}\)|{_LABEL})"


def citations(text: str) -> list[Mark]:
    """One mark for each source, so that [1-3] is [1], [2] and [3]."""
    found = [*_author_years(text)]
    for match in _NUMERIC.finditer(text):
        numbers = (match["list"] or match["named"]) + (f"-{match['last']}" if match["last"] else "")
        # The page stays in the text, where it is a number like any other.
        end = match.end("list") if "p." in match[0] else match.end()
        found += [Mark(match.start(), end, f"[{number}]") for number in _expanded(numbers)]
    for match in _RAISED.finditer(text):
        found += [Mark(*match.span(), f"[{number}]") for number in _expanded(match[0].translate(_LOWERED))]
    for match in _LATEX.finditer(text):
        if "cite" in match[1].lower():
            found += [Mark(*match.span(), f"@{key.strip()}") for key in match[2].split(",")]
    found += [Mark(*match.span(), match[0]) for match in _KEYED.finditer(text)]
    return sorted(found, key=lambda mark: mark.start)


def references(text: str) -> list[Mark]:
    found = [Mark(*m.span(), m[2]) for m in _LATEX.finditer(text) if "cite" not in m[1].lower()]
    for match in _reference().finditer(text):
        name = match["name"].lower()
        kind = ("Supplementary " if match["extra"] else "") + meanings("words", "references")[name]
        # After a singular, "Table 2, 40 patients" names one table.
        end = match.end() if match["plural"] or name == "appendices" else match.end("first")
        if match["name"].islower() and match["first"] == "I":
            continue
        labels = re.sub(r"[()]", "", text[match.start("first") : end])
        labels = re.sub(r",? (?:and|or|&) ", ",", re.sub(" (?:to|through) ", "-", labels))
        found += [Mark(match.start(), end, f"{kind} {label.upper()}") for label in _expanded(labels)]
    return sorted(found, key=lambda mark: mark.start)


@cache
def _reference() -> re.Pattern[str]:
    return re.compile(
        r"(?<!\w)(?P<extra>(?i:supplementary|supplemental|suppl?\.|extended data) )?"
        rf"(?<!\d )(?P<name>(?i:{any_of(meanings('words', 'references'))}))(?P<plural>s|§)?"
        rf"(?:\.?[ ~]|\.|(?<=§))(?P<first>{_ONE})(?:(?:, ?|,? (?:and|or|&|to|through) |[-–]){_ONE}){{0,12}}"
    )


def _expanded(labels: str) -> Iterator[str]:
    for part in re.split("[,;]", labels.replace(" ", "")):
        ends = re.fullmatch(r"([0-9]{1,4})[-–]([0-9]{1,4})", part)
        if ends and 0 < int(ends[2]) - int(ends[1]) <= 50:
            yield from map(str, range(int(ends[1]), int(ends[2]) + 1))
        else:
            yield from re.split("[-–]", part)


def _author_years(text: str) -> Iterator[Mark]:
    bracketed = (
        m for group in _BRACKETS.finditer(text) for m in _PARENTHETICAL.finditer(text, *group.span())
    )
    for match in (*_NARRATIVE.finditer(text), *bracketed):
        name = match["name"]
        if name in listed("numbers", "months") or (is_function(name.lower()) and not match["others"]):
            continue
        author = folded(name).title() + (" et al." if match["others"] else "")
        for year in re.findall(_YEAR, match["years"]):
            yield Mark(*match.span(), f"{author} {year}", AUTHOR_YEAR)
