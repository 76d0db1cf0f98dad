"""Finds an objective's value in a simulation or a text. Where the text is in doubt, it finds none."""

import re
from collections.abc import Sequence

from arena.ranking.amounts import Amount, amounts_in, only
from arena.ranking.results import Source
from science.reading.source import read_source
from science.simulations.amounts import convenient, unit_named
from science.simulations.directives import without_directives
from science.simulations.trials import Figure

Found = tuple[Amount, Source]

_COST, _MASS = ("cost", "price"), ("mass", "weight")
_SPOKEN = dict.fromkeys(_COST, "cost(?:s|ing)?|priced?") | dict.fromkeys(_MASS, "mass|weigh(?:t|s|ing)?")
_SPOKEN["deflection"] = "deflect(?:ion|s)?"
# Only these may stand between a name and its value: "cuts the cost by 30%" states no cost.
_LINK = re.compile(
    r"(?:[\s:=≈~<>≤≥(*|]|\b(?:of|is|are|be|will|would|should|stays?|remains?|reach(?:es)?|at|to|about|around|"
    r"roughly|approximately|only|just|under|below|above|over|most|least|up|(?:less|more) than|estimated|"
    r"per unit)\b|\b\w{1,8}(?= ?[=≈]))*",
    re.IGNORECASE,
)
_CLAUSE_END = re.compile(r"[.;,!?]\s|\n")
_OF_A_RIVAL = re.compile(
    r"\b(?:conventional|existing|baseline|today|current(?:ly)? \w+ \w+|typical|ordinary|commercial|usual|"
    r"unlike|whereas|versus|vs|compared|instead|(?:that|which) (?:it|this) replaces)\b",
    re.IGNORECASE,
)


def found_by_code(text: str, figures: Sequence[Figure], names: Sequence[str]) -> list[Found | None]:
    plain = _plain(without_directives(text))
    amounts = list(amounts_in(plain))
    return [_simulated(name, figures) or _stated(name, plain, amounts) for name in names]


def found_in_quote(name: str, quote: str, text: str) -> Found | None:
    """The quote's one amount, if the text has the same: "5 W" also stands in "25 W" and in "5 Wh"."""
    amount = only([a for _, _, a in amounts_in(_plain(quote)) if _suits(name, a)])
    is_whole = any(a == amount for _, _, a in amounts_in(_plain(text)))
    return (amount, "quoted") if amount and is_whole else None


def _plain(text: str) -> str:
    # Two prices would be read as the ends of a LaTeX formula, whose closing sign follows no space.
    masked = re.sub(r"\\\$|\$(?= ?\d)(?![^$\n]*[^\s$(–-]\$(?!\d))|(?<=\d )\$", "¤", text)
    return read_source(masked).text.replace("¤", "$")


def _simulated(name: str, figures: Sequence[Figure]) -> Found | None:
    wanted = re.sub(r"^(?:maximum|peak) ", "max ", name).replace(" ", "_")
    for figure in figures:
        if figure.name.lower() in (wanted, f"max_{wanted}"):
            unit, shown = unit_named(figure.unit), convenient(figure.unit, figure.value)
            if shown.text != figure.unit:
                unit = unit_named(shown.text)
            return Amount((figure.value - unit.offset) / unit.scale, unit), "simulated"
    return None


def _stated(name: str, text: str, amounts: Sequence[tuple[int, int, Amount]]) -> Found | None:
    spoken = _SPOKEN.get(name) or r"[\s_-]".join(map(re.escape, name.split())) + "s?"
    candidates = []
    for mention in re.finditer(rf"(?<!\w)(?:{spoken})(?!\w)", text, re.IGNORECASE):
        if _OF_A_RIVAL.search(_CLAUSE_END.split(text[: mention.start()])[-1]):
            continue
        near = [(start, end, amount) for start, end, amount in amounts if _suits(name, amount)]
        after = [
            a for s, _, a in near if 0 <= s - mention.end() < 60 and _LINK.fullmatch(text, mention.end(), s)
        ]
        before = [a for _, e, a in near if a.unit_text and text[e : mention.start()] in (" ", " of ", " in ")]
        candidates += after or before
    amount = only(candidates)
    return (amount, "stated") if amount else None


def _suits(name: str, amount: Amount) -> bool:
    if name in _COST:
        return bool(amount.currency)
    return name not in _MASS or amount.kind == ("", unit_named("kg").dimension)
