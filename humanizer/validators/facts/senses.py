"""A number plays the part that it did: "rose by 5%" is not "rose to 5%", nor "until 1920" "from 1920"."""

from functools import cache

from humanizer.validators.facts.direction import opposites
from humanizer.validators.facts.passage import Passage
from humanizer.validators.facts.quantities import Quantity
from humanizer.validators.facts.scanning import CALENDAR
from humanizer.validators.facts.units import TIME
from humanizer.validators.facts.words import listed, stem

_CLASHES = ({"change", "level"}, {"start", "end"}, {"interval", "duration"})


def clash(original: Passage, old: Quantity, rewrite: Passage, new: Quantity) -> bool:
    senses = {_sense(original, old), _sense(rewrite, new)}
    if senses == {"change"}:
        return _movement(rewrite, new) in opposites(_movement(original, old))
    return senses in _CLASHES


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


def _movement(passage: Passage, quantity: Quantity) -> str:
    """The stem of the word that says which way a change went."""
    nearest = (quantity.noun, *(word.stem for word in passage.before(quantity, 4)))
    return next(word for word in nearest if word in _changing())


@cache
def _changing() -> frozenset[str]:
    return frozenset(map(stem, listed("numbers", "changing")))
