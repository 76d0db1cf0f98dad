"""A number plays the part that it did: "rose by 5%" is not "rose to 5%", nor "until 1920" "from 1920"."""

from functools import cache

from humanizer.validators.facts.passage import Passage
from humanizer.validators.facts.quantities import Quantity
from humanizer.validators.facts.scanning import CALENDAR
from humanizer.validators.facts.units import TIME
from humanizer.validators.facts.words import listed, stem

_CLASHES = ({"change", "level"}, {"start", "end"}, {"interval", "duration"})


def clash(original: Passage, old: Quantity, rewrite: Passage, new: Quantity) -> bool:
    return {_sense(original, old), _sense(rewrite, new)} in _CLASHES


def _sense(passage: Passage, quantity: Quantity) -> str:
    """Empty where the wording does not settle it."""
    earlier = passage.before(quantity, 30)
    previous = earlier[0].text.lower() if earlier else ""
    if quantity.unit == CALENDAR or quantity.is_year:
        # "Not until 1920" is "from 1920".
        if {word.text.lower() for word in earlier} & {"t", "only", *listed("claims", "negating")}:
            return ""
        return {"from": "start", "since": "start", "until": "end", "till": "end"}.get(previous, "")
    if quantity.unit in TIME and previous in ("every", "for"):
        return "interval" if previous == "every" else "duration"
    changes = [word.stem in _changing() for word in earlier[:4] if word.clause == earlier[0].clause]
    if previous in ("by", "to"):
        # In "by 5 to 10%" the second number ends a range.
        is_alone = not any(word.text[0].isdigit() for word in earlier[:4])
        return {"by": "change", "to": "level"}[previous] if any(changes) and is_alone else ""
    return "change" if any(changes[: 2 if previous == "of" else 1]) or quantity.noun in _changing() else ""


@cache
def _changing() -> frozenset[str]:
    return frozenset(map(stem, listed("numbers", "changing")))
