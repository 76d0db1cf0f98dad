"""Reads objectives as people name them: "cost against performance", "min mass, max cooling power"."""

import re

from arena.errors import Refusal
from arena.ranking.results import Objective
from arena.text import clean, clip

MOST_OBJECTIVES = 4
_LONGEST = 60

_BETWEEN = re.compile(r"[,;&\n]|\s(?:and|against|versus|vs\.?|v\.?|while|but|/)(?=\s)", re.IGNORECASE)
_LESS = r"min|minimi[sz](?:e|ed|ing)|minim(?:um|al)|low(?:er|est)?|least|less|small(?:er|est)?|reduce|↓"
_MORE = r"max|maximi[sz](?:e|ed|ing)|maxim(?:um|al)|high(?:er|est)?|most|more|large(?:r|st)?|increase|↑"
_DIRECTION = rf"(?:(?P<less>{_LESS})|{_MORE})"
# The trailing one is tried first: in "max stress min", the first word is part of the name.
_DIRECTED = (
    re.compile(rf"(?P<name>.+?)[\s:=(]+{_DIRECTION}(?: is better)?\)?", re.IGNORECASE),
    re.compile(rf"{_DIRECTION}[\s:.(]+(?:the )?(?P<name>.+?)\)?", re.IGNORECASE),
)
_USUALLY_LESS = re.compile(
    r"\b(?:cost|price|expense|capex|opex|mass|weight|size|volume|area|footprint|thickness|noise|risk|time|"
    r"latency|delay|duration|error|loss|losse|waste|emission|toxicity|complexity|difficulty|effort|drag|"
    r"deflection|stress|strain|temperature|rise|drop|consumption|use|usage|draw|leakage|wear|friction|"
    r"vibration|maintenance|uncertainty|thermal resistance|pumping power|input power|u value|failure rate)s?$"
)
_QUALITY = re.compile(
    r"performance|novelty|originality|impact|quality|safety|risk|simplicity|complexity|difficulty|promise|"
    r"elegance|practicality|robustness|ease of .+|(?:feas|plaus|test|scal|manufactur|sustain)[ai]bility"
)


def read_objectives(typed: str) -> tuple[Objective, ...]:
    typed = re.sub(r"(?i)^\s*(?:by|on|for)\s", "", typed)
    parts = (" ".join(part.split()).strip("\"'“”‘’. ") for part in _BETWEEN.split(clean(typed)))
    objectives = tuple(_objective(part) for part in parts if part)
    if not 2 <= len({o.name for o in objectives}) == len(objectives) <= MOST_OBJECTIVES:
        raise Refusal(
            'Name 2 to {} different objectives, as in `!rank --objectives "min cost, max cooling power"`.',
            MOST_OBJECTIVES,
        )
    return objectives


def is_quality(name: str) -> bool:
    """Whether numbers for it would be of different things in different texts."""
    return _QUALITY.fullmatch(name) is not None


def _objective(part: str) -> Objective:
    directed = next(filter(None, (form.fullmatch(part[: 2 * _LONGEST]) for form in _DIRECTED)), None)
    name = (directed["name"] if directed else part).lower().replace("_", " ").strip()
    if len(name) > _LONGEST or not any(map(str.isalpha, name)) or re.fullmatch(_DIRECTION, name):
        raise Refusal("“{}” does not name an objective. Use a few words, such as `min cost`.", clip(part, 40))
    if directed:
        return Objective(name, maximise=not directed["less"])
    # The head of "cost per watt" is cost, and that of "cost efficiency" is efficiency.
    head = re.split(r" (?:per|of|to(?! fail)|at|in) |/", name)[0]
    return Objective(name, maximise=not _USUALLY_LESS.search(head), inferred=True)
